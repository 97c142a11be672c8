import { type KeyTargets, pressKey, stepOf } from "../gestures/keys.ts";
import type { Pixel } from "../gestures/map-camera.ts";
import type { PointerGestures, Press } from "../gestures/pointer-gestures.ts";
import type { Step } from "../session/open-map.ts";

export interface InputTargets extends KeyTargets {
  gestures: PointerGestures;
  reverse(step: Step): void;
  /** Something happened. `hover` is where the pointer now is, if it is over the view. */
  changed(hover: Pixel | undefined, spaceHeld: boolean): void;
}

const BUTTONS: Press["button"][] = ["left", "middle", "right"];
/** By a wheel event's deltaMode: pixels, lines, pages. */
const PIXELS_PER_DELTA = [1, 32, 400];
/** A trackpad's pinch arrives as a wheel with Ctrl, in much smaller steps. */
const PINCH_GAIN = 6;
const MOST_PIXELS_PER_SCROLL = 200;

/** Passes the browser's events on to the gestures, until `signal` aborts. */
export function bindInput(canvas: HTMLCanvasElement, targets: InputTargets, signal: AbortSignal): void {
  const { brush, gestures } = targets;
  let hover: Pixel | undefined;
  let space = false;

  const holdKeys = (flipped: boolean, smoothing: boolean) => {
    const held = brush.getState();
    if (held.flipped !== flipped || held.smoothing !== smoothing) brush.setState({ flipped, smoothing });
  };
  const listen = <Name extends keyof HTMLElementEventMap>(
    target: EventTarget,
    name: Name,
    handle: (event: HTMLElementEventMap[Name]) => void,
  ) => {
    const listener = (event: Event) => {
      if (event instanceof MouseEvent) hover = { x: event.offsetX, y: event.offsetY };
      handle(event as HTMLElementEventMap[Name]);
      targets.changed(hover, space);
    };
    target.addEventListener(name, listener, { signal, passive: false });
  };

  listen(canvas, "pointerdown", (event) => {
    const button = event.pointerType === "touch" ? "finger" : BUTTONS[event.button];
    if (!button || !hover) return;
    canvas.focus();
    canvas.setPointerCapture(event.pointerId);
    holdKeys(event.ctrlKey, event.shiftKey);
    gestures.press({ ...hover, id: event.pointerId, button, alt: event.altKey, space });
  });
  listen(canvas, "pointermove", (event) => {
    holdKeys(event.ctrlKey, event.shiftKey);
    // A slow frame must not cut the corners of a stroke.
    const between = gestures.doing === "painting" ? (event.getCoalescedEvents?.() ?? []) : [];
    const { left, top } = canvas.getBoundingClientRect();
    for (const { clientX, clientY } of between.length > 0 ? between : [event]) {
      gestures.move(event.pointerId, { x: clientX - left, y: clientY - top });
    }
  });
  listen(canvas, "pointerup", (event) => gestures.release(event.pointerId));
  listen(canvas, "lostpointercapture", (event) => gestures.release(event.pointerId));
  listen(canvas, "pointercancel", (event) => gestures.lose(event.pointerId));
  listen(canvas, "pointerleave", () => {
    hover = undefined;
  });
  listen(canvas, "wheel", (event) => {
    event.preventDefault();
    const gain = (PIXELS_PER_DELTA[event.deltaMode] ?? 1) * (event.ctrlKey ? PINCH_GAIN : 1);
    const pixels = (delta: number) =>
      Math.sign(delta) * Math.min(Math.abs(delta) * gain, MOST_PIXELS_PER_SCROLL);
    if (hover) gestures.scroll(hover, pixels(event.deltaX), pixels(event.deltaY));
  });
  listen(canvas, "contextmenu", (event) => event.preventDefault());
  // The middle button would start the browser's own scrolling.
  listen(canvas, "mousedown", (event) => event.preventDefault());

  listen(window, "keydown", (event) => {
    if (event.defaultPrevented || isWithin(event, "input, [role=menu]")) return;
    holdKeys(event.ctrlKey, event.shiftKey);
    const step = stepOf(event);
    if (step) {
      event.preventDefault();
      // Each is a commit, and a held key would queue them faster than they show.
      if (!event.repeat) targets.reverse(step);
      return;
    }
    // Many layouts type a bracket with AltGr, which Windows reports as Ctrl and Alt.
    const shortcut = event.metaKey || (event.ctrlKey && !event.altKey && gestures.doing !== "painting");
    const grabs = event.key === " " && (hover !== undefined || !isWithin(event, "button"));
    space ||= grabs;
    if (grabs || (!shortcut && pressKey(event.key, targets))) event.preventDefault();
  });
  listen(window, "keyup", (event) => {
    holdKeys(event.ctrlKey, event.shiftKey);
    if (event.key !== " " || !space) return;
    space = false;
    event.preventDefault();
  });
  listen(window, "blur", () => {
    targets.painter.release();
    holdKeys(false, false);
    space = false;
  });
}

function isWithin({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}
