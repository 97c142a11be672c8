import { shallow } from "zustand/vanilla/shallow";
import { PANELS, type Panel } from "../state/workspace.ts";

export type Key = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

export type Command =
  | { do: "save" | "undo" | "redo" | "duplicate" | "delete" | "escape" | "showKeys" | "palette" }
  | { do: "frame" | "frameMap" | "goTo" | "press" | "menu" | "focusGround" }
  | { do: "copy" | "cut" | "paste" | "selectAll" | "group" | "ungroup" | "hide" | "snap" }
  | { do: "changeGizmo"; by: 1 | -1 }
  | { do: "openPanel"; panel: Panel }
  | { do: "holdTool"; key: number }
  | { do: "holdKey"; key: "space" | "b" }
  | {
      do: "resize" | "strengthen" | "turnPatch" | "changeCategory" | "visitHandle" | "zoom" | "turn" | "tilt";
      by: 1 | -1;
    }
  | { do: "step" | "pan"; right: number; forward: number };

const PLAIN: Record<string, Command> = {
  escape: { do: "escape" },
  "?": { do: "showKeys" },
  delete: { do: "delete" },
  backspace: { do: "delete" },
  enter: { do: "press" },
  m: { do: "menu" },
  contextmenu: { do: "menu" },
  g: { do: "focusGround" },
  f: { do: "frame" },
  j: { do: "goTo" },
  home: { do: "frameMap" },
  " ": { do: "holdKey", key: "space" },
  b: { do: "holdKey", key: "b" },
  "[": { do: "resize", by: -1 },
  "{": { do: "resize", by: -1 },
  "]": { do: "resize", by: 1 },
  "}": { do: "resize", by: 1 },
  arrowup: { do: "step", right: 0, forward: 1 },
  arrowdown: { do: "step", right: 0, forward: -1 },
  arrowleft: { do: "step", right: -1, forward: 0 },
  arrowright: { do: "step", right: 1, forward: 0 },
  w: { do: "pan", right: 0, forward: 1 },
  s: { do: "pan", right: 0, forward: -1 },
  a: { do: "pan", right: -1, forward: 0 },
  d: { do: "pan", right: 1, forward: 0 },
  q: { do: "turn", by: -1 },
  e: { do: "turn", by: 1 },
  pageup: { do: "tilt", by: 1 },
  pagedown: { do: "tilt", by: -1 },
  z: { do: "zoom", by: 1 },
  x: { do: "zoom", by: -1 },
  "+": { do: "strengthen", by: 1 },
  "=": { do: "strengthen", by: 1 },
  "-": { do: "strengthen", by: -1 },
  _: { do: "strengthen", by: -1 },
  c: { do: "changeCategory", by: 1 },
  n: { do: "visitHandle", by: 1 },
  r: { do: "turnPatch", by: 1 },
  t: { do: "changeGizmo", by: 1 },
  y: { do: "snap" },
  h: { do: "hide" },
};

const WITH_CTRL = {
  s: "save",
  d: "duplicate",
  c: "copy",
  x: "cut",
  v: "paste",
  a: "selectAll",
  k: "palette",
} as const;

/** Ctrl also flips Sculpt, so these work with it held. */
const UNDER_CTRL: Command["do"][] = ["step", "press", "resize", "escape"];

/** What a key is for, if anything. */
export function commandOf(event: Key): Command | undefined {
  const { code, ctrlKey, metaKey, altKey, shiftKey } = event;
  const key = nameOf(event);
  // By its place, since some layouts type their digits only with Shift.
  const index = Number(code.match(/^(?:Digit|Numpad)(\d)$/)?.[1]) - 1;
  const panel = PANELS[index];
  const holdTool = index >= 0 ? ({ do: "holdTool", key: index + 1 } as const) : undefined;
  const plain = Object.hasOwn(PLAIN, key) ? PLAIN[key] : undefined;
  // Many layouts type a bracket with AltGr, which Windows reports as Ctrl and Alt.
  if ((!ctrlKey && !metaKey) || (ctrlKey && altKey)) {
    if (key === "f10" && shiftKey) return { do: "menu" };
    // Alt with an arrow, Home or a letter is the browser's.
    if (altKey) return plain?.do === "resize" || plain?.do === "press" || key === " " ? plain : undefined;
    if (
      shiftKey &&
      (plain?.do === "changeCategory" ||
        plain?.do === "turnPatch" ||
        plain?.do === "visitHandle" ||
        plain?.do === "changeGizmo")
    )
      return { ...plain, by: -1 };
    // The 6 and the 8 of some layouts type - and _, and must still reach their tools.
    return plain?.do === "strengthen" ? (holdTool ?? plain) : (plain ?? holdTool);
  }
  if (altKey) return undefined;
  if (key === "z") return { do: shiftKey ? "redo" : "undo" };
  if (key === "y" && ctrlKey) return { do: "redo" };
  if (key === "g") return { do: shiftKey ? "ungroup" : "group" };
  // Ctrl and Shift with C or K is the browser's.
  if ((key === "c" || key === "k") && shiftKey) return undefined;
  if (Object.hasOwn(WITH_CTRL, key)) return { do: WITH_CTRL[key as keyof typeof WITH_CTRL] };
  if (panel) return { do: "openPanel", panel };
  return !metaKey && plain && UNDER_CTRL.includes(plain.do) ? plain : undefined;
}

const KEY_NAMES = [...Object.keys(PLAIN), ..."abcdefghijklmnopqrstuvwxyz123456789"];

/** Every press that may be a command, the simplest first. */
const PRESSES = [false, true].flatMap((metaKey) =>
  [false, true].flatMap((shiftKey) =>
    KEY_NAMES.map((key): Key => {
      const code = /^\d$/.test(key) ? `Digit${key}` : "";
      return { key, code, metaKey, shiftKey, ctrlKey: false, altKey: false };
    }),
  ),
);

/** The key for a command, if it has one. `metaKey` stands for Ctrl too. */
export function keyFor(command: Command): Key | undefined {
  return PRESSES.find((press) => shallow(commandOf(press), command));
}

/** In lower case. A layout with no Latin letters has them where the US one does. */
function nameOf({ key, code }: Key): string {
  const letter = /^[ -~]+$/.test(key) ? undefined : code.match(/^Key(.)$/)?.[1];
  return (letter ?? key).toLowerCase();
}
