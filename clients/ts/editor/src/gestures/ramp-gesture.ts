import type { Edit, Spot } from "@spawnite/client";
import type { MakeEdit } from "../intents/edits.ts";
import type { Stores } from "../state/stores.ts";
import type { GroundPoint } from "../state/workspace.ts";
import { lineEdit } from "./shape-edits.ts";
import { spotOf, type ToolGesture } from "./tool-gesture.ts";

/** A ramp from the press to the pointer, which becomes an edit when the pointer lifts. */
export class RampGesture implements ToolGesture {
  drag: { start: Spot; spot: Spot } | undefined;
  readonly takesTwoPresses = true;
  readonly #stores: Stores;
  readonly #edit: MakeEdit;

  constructor(stores: Stores, edit: MakeEdit) {
    this.#stores = stores;
    this.#edit = edit;
  }

  press(point: GroundPoint): void {
    this.drag = { start: spotOf(point), spot: spotOf(point) };
  }

  move(point: GroundPoint): void {
    if (this.drag) this.drag.spot = spotOf(point);
  }

  release(): void {
    if (!this.drag) return;
    const ramp = this.preview();
    this.cancel();
    if (ramp) void this.#edit(ramp);
    else this.#stores.refuse("A ramp needs two ends: drag from one to the other.");
  }

  cancel(): void {
    this.drag = undefined;
  }

  preview(): Edit | undefined {
    const { drag } = this;
    if (!drag || String(drag.start) === String(drag.spot)) return undefined;
    return lineEdit(this.#stores.brush.getState(), [drag.start, drag.spot]);
  }
}
