import type { Controls } from "../../gestures/controls.ts";
import { type Command, commandOf } from "../../gestures/keys.ts";
import { isWithin, type Listen, POPUPS } from "./listen.ts";

const FIELDS = "input, textarea";
/** These keys mean something else to a focused button, slider or list. */
const ON_THE_GROUND: Command["do"][] = ["step", "press", "tilt", "frameMap", "menu"];
/** With Space, these are the ground's once the mouse is over it. None of them types a number. */
const FOLLOW_THE_MOUSE: Command["do"][] = ["frameMap", "tilt", "resize"];
const WHILE_TYPING: Command["do"][] = ["save", "openPanel", "palette"];
const REPEATING: Command["do"][] = [
  "step",
  "pan",
  "turn",
  "tilt",
  "zoom",
  "resize",
  "strengthen",
  "turnPatch",
  "visitHandle",
  "undo",
  "redo",
];

/** Turns the page's keys into commands, leaving to each control the keys that are its own. */
export function bindKeys(
  listen: Listen,
  canvas: HTMLElement,
  controls: Controls,
  run: (command: Command, event: KeyboardEvent) => void,
): void {
  const isFor = (command: Command, target: EventTarget | null) => {
    if (isWithin(target, POPUPS)) return command.do === "save";
    if (isWithin(target, FIELDS)) return WHILE_TYPING.includes(command.do);
    // Text that is selected, as in History, is the browser's to copy.
    if (command.do === "copy" && target !== canvas && getSelection()?.toString()) return false;
    const needsGround = ON_THE_GROUND.includes(command.do) || isSpace(command);
    return !needsGround || target === canvas || target === document.body;
  };

  // The mouse has gone to the ground, and left the focus in a field or on a control.
  let hasLeftControl = false;
  const isForGround = (command: Command, target: EventTarget | null) => {
    if (!hasLeftControl || isWithin(target, `${POPUPS}, textarea, input:not([data-number])`)) return false;
    return command.do === "press"
      ? controls.enterApplies
      : isSpace(command) || FOLLOW_THE_MOUSE.includes(command.do);
  };
  listen(canvas, "pointermove", () => {
    hasLeftControl = true;
  });
  listen(window, "focusin", () => {
    hasLeftControl = false;
  });

  const take = (command: Command, event: KeyboardEvent) => {
    event.preventDefault();
    if (!event.repeat || REPEATING.includes(command.do)) run(command, event);
  };
  const beforeControls = (event: KeyboardEvent) => {
    const [command, { target }] = [commandOf(event), event];
    if (command && target !== canvas && isForGround(command, target)) {
      event.stopPropagation();
      canvas.focus();
      take(command, event);
    } else if (isWithin(target, FIELDS)) hasLeftControl = false;
    // Space and a drag pans even if the space was typed.
    if (command && isSpace(command) && !isWithin(target, POPUPS)) controls.held = "space";
  };
  listen(window, "keydown", beforeControls, { capture: true });
  listen(window, "keydown", (event) => {
    const command = commandOf(event);
    if (!isWithin(event.target, FIELDS)) controls.holdModifiers(event);
    if (!command || !isFor(command, event.target)) return;
    // Leaving a field hands in what was typed, which a save must include. The palette takes the focus itself.
    if (isWithin(event.target, FIELDS) && command.do !== "palette") canvas.focus();
    take(command, event);
  });
  listen(window, "keyup", (event) => {
    const command = commandOf({ ...NO_MODIFIERS, key: event.key, code: event.code });
    // macOS does not report a key that is lifted while ⌘ is down.
    if (event.key === "Meta" || (command?.do === "holdKey" && command.key === controls.held))
      controls.held = undefined;
    if (command?.do === "press") controls.keyCursor.lift();
    controls.holdModifiers(event);
  });
  listen(window, "blur", () => {
    controls.gesture.release();
    controls.held = undefined;
    controls.holdModifiers(NO_MODIFIERS);
  });
}

const isSpace = (command: Command) => command.do === "holdKey" && command.key === "space";

const NO_MODIFIERS = { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };
