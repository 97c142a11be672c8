import type { Edit, Spot } from "@spawnite/client";
import type { GroundPoint } from "../state/workspace.ts";
import { spotOf, type ToolGesture } from "./gesture.ts";

interface ClickOptions {
  click(spot: Spot): void;
  /** The edit to show under the pointer. */
  preview?(spot: Spot): Edit | undefined;
}

/** Acts where the pointer lifts, so that a finger can slide the tool into place first. */
export class ClickGesture implements ToolGesture {
  drag: { spot: Spot } | undefined;
  readonly actsOnClick = true;
  readonly #options: ClickOptions;

  constructor(options: ClickOptions) {
    this.#options = options;
  }

  press(point: GroundPoint): void {
    this.drag = { spot: spotOf(point) };
  }

  move(point: GroundPoint): void {
    if (this.drag) this.drag.spot = spotOf(point);
  }

  release(): void {
    const spot = this.drag?.spot;
    this.cancel();
    if (spot) this.#options.click(spot);
  }

  cancel(): void {
    this.drag = undefined;
  }

  preview(hover: Spot | undefined): Edit | undefined {
    const spot = this.drag?.spot ?? hover;
    return spot && this.#options.preview?.(spot);
  }
}
