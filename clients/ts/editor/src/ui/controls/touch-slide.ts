import type { PointerEvent } from "react";

/** A finger never lands still, so its first few pixels say nothing of where it is going. */
const SLACK_PIXELS = 8;

/** Tells a finger that slides a control sideways from one that scrolls the panel over it. */
export class TouchSlide {
  /** A mouse slides at once. A finger that lifts while `undecided` has tapped. */
  state: "undecided" | "sliding" | "scrolling" = "sliding";
  #from = { x: 0, y: 0 };

  press({ pointerType, clientX: x, clientY: y }: PointerEvent): void {
    this.state = pointerType === "mouse" ? "sliding" : "undecided";
    this.#from = { x, y };
  }

  move({ clientX, clientY }: PointerEvent): void {
    const [across, down] = [Math.abs(clientX - this.#from.x), Math.abs(clientY - this.#from.y)];
    if (this.state === "undecided" && Math.max(across, down) > SLACK_PIXELS)
      this.state = across > down ? "sliding" : "scrolling";
  }
}
