import type { Spot } from "@spawnite/client";
import type { GroundPoint } from "../state/workspace.ts";
import { spotOf, type ToolGesture } from "./tool-gesture.ts";

/** A tool that acts where the pointer lifts, so that a finger can slide it into place first. */
export abstract class ClickGesture implements ToolGesture {
  drag: { spot: Spot } | undefined;
  readonly actsOnClick = true;

  press(point: GroundPoint): void {
    this.drag = { spot: spotOf(point) };
  }

  move(point: GroundPoint): void {
    if (this.drag) this.drag.spot = spotOf(point);
  }

  release(): void {
    const spot = this.drag?.spot;
    this.cancel();
    if (spot) this.act(spot);
  }

  cancel(): void {
    this.drag = undefined;
  }

  protected abstract act(spot: Spot): void;
}
