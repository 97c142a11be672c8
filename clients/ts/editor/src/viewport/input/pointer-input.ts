import type { Controls } from "../../gestures/controls.ts";
import type { Press } from "../../gestures/pointer-gestures.ts";
import type { WorkspaceStore } from "../../state/workspace.ts";
import { isWithin, type Listen, POPUPS } from "./listen.ts";

const BUTTONS: Press["button"][] = ["left", "middle", "right"];
/** By a wheel event's deltaMode: pixels, lines, pages. */
const PIXELS_PER_DELTA = [1, 32, 400];
/** A trackpad's pinch arrives as a wheel with Ctrl, in much smaller steps. */
const PINCH_GAIN = 6;
const MOST_PIXELS_PER_SCROLL = 200;
const DOUBLE_TAP = { ms: 300, pixels: 24 };

/** Passes the canvas's pointer events on to the gestures. */
export function bindPointers(
  listen: Listen,
  canvas: HTMLElement,
  controls: Controls,
  workspace: WorkspaceStore,
) {
  const { pointers } = controls;
  const pixelOf = ({ clientX, clientY }: MouseEvent) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const pressureOf = ({ pointerType, pressure }: PointerEvent) =>
    pointerType === "pen" ? pressure : undefined;

  let lastTap: PointerEvent | undefined;
  /** Until the mouse moves on. */
  let lastRelease: PointerEvent | undefined;

  listen(canvas, "pointerdown", (event) => {
    const button = event.pointerType === "touch" ? "finger" : BUTTONS[event.button];
    // A press beside an open menu only closes it.
    if (!button || (workspace.getState().menu && button !== "right")) return;
    const { pointerId: id, altKey: alt, shiftKey: shift } = event;
    canvas.focus();
    canvas.setPointerCapture(id);
    controls.hover(pixelOf(event));
    controls.holdModifiers(event);
    pointers.press({
      ...pixelOf(event),
      id,
      button,
      alt,
      shift,
      held: controls.held,
      pressure: pressureOf(event),
    });
    if (button === "finger" && lastTap && isDoubleTap(lastTap, event)) pointers.repeat();
  });
  listen(window, "pointerup", (event) => {
    lastTap = event.target === canvas && event.pointerType === "touch" ? event : undefined;
    lastRelease = event.pointerType === "mouse" ? event : undefined;
  });
  listen(canvas, "pointermove", (event) => {
    lastRelease = undefined;
    // A button that was clicked would otherwise keep Space, Enter and the arrows for itself.
    const focused = document.activeElement;
    if (focused?.matches("button:not(:focus-visible)") && !isWithin(focused, POPUPS)) canvas.focus();
    controls.hover(pixelOf(event));
    controls.holdModifiers(event);
    // A slow frame must not cut the corners of a stroke.
    const between = pointers.doing === "painting" ? (event.getCoalescedEvents?.() ?? []) : [];
    for (const move of between.length > 0 ? between : [event]) {
      pointers.move(event.pointerId, pixelOf(move), pressureOf(move));
    }
  });
  listen(canvas, "pointerup", (event) => pointers.release(event.pointerId));
  listen(canvas, "lostpointercapture", (event) => pointers.release(event.pointerId));
  listen(canvas, "pointercancel", (event) => pointers.lose(event.pointerId));
  listen(canvas, "pointerleave", ({ clientX, clientY }) => {
    // WebKit says that a mouse has left whenever its capture ends.
    const hasStayed = lastRelease?.clientX === clientX && lastRelease.clientY === clientY;
    if (!hasStayed || document.elementFromPoint(clientX, clientY) !== canvas) controls.hover(undefined);
  });
  listen(canvas, "wheel", (event) => {
    event.preventDefault();
    if (workspace.getState().menu) return;
    const gain = (PIXELS_PER_DELTA[event.deltaMode] ?? 1) * (event.ctrlKey ? PINCH_GAIN : 1);
    const pixels = (delta: number) =>
      Math.sign(delta) * Math.min(Math.abs(delta) * gain, MOST_PIXELS_PER_SCROLL);
    pointers.scroll(pixelOf(event), pixels(event.deltaX), pixels(event.deltaY));
  });
  // On Windows this comes after the lift, and so lands on the editor's own menu.
  listen(window, "contextmenu", (event) => {
    if (isWithin(event.target, "canvas, [role=menu]")) event.preventDefault();
  });
  listen(canvas, "mousedown", (event) => {
    // The middle button would start the browser's own scrolling.
    event.preventDefault();
    // Only this event counts clicks, by the system's own setting. It follows pointerdown.
    if (event.button === 0 && event.detail > 1) pointers.repeat();
  });
}

function isDoubleTap(lift: PointerEvent, press: PointerEvent): boolean {
  const pixels = Math.hypot(press.clientX - lift.clientX, press.clientY - lift.clientY);
  return press.timeStamp - lift.timeStamp < DOUBLE_TAP.ms && pixels < DOUBLE_TAP.pixels;
}
