import type { Spot } from "@spawnite/client";
import type { MakeEdit } from "../intents/edits.ts";
import { rounded } from "../state/numbers.ts";
import type { Stores } from "../state/stores.ts";
import type { GroundPoint } from "../state/workspace.ts";
import { areaEdit } from "./brush-edits.ts";
import { spotOf, type ToolGesture } from "./tool-gesture.ts";

interface Drag {
  start: Spot;
  spot: Spot;
  level: number;
}

/** Fill's rectangle, which becomes an edit when the pointer lifts. */
export class FillGesture implements ToolGesture {
  drag: Drag | undefined;
  /** A rectangle whose edit is on its way. It still shows, so that the ground does not flicker. */
  landing: Drag | undefined;
  readonly takesTwoPresses = true;
  readonly #stores: Stores;
  readonly #edit: MakeEdit;

  constructor(stores: Stores, edit: MakeEdit) {
    this.#stores = stores;
    this.#edit = edit;
  }

  press(point: GroundPoint): void {
    const level = this.#stores.brush.getState().level ?? rounded(point.y);
    const drag = { start: spotOf(point), spot: spotOf(point), level };
    this.drag = this.#editOf(drag) && drag;
  }

  move(point: GroundPoint): void {
    if (this.drag) this.drag.spot = spotOf(point);
  }

  release(): void {
    const { drag } = this;
    this.cancel();
    if (!drag) return;
    if (String(drag.start) === String(drag.spot)) {
      this.#stores.refuse("Fill needs an area: drag out a rectangle, or choose a region.");
      return;
    }
    const edit = this.#editOf(drag);
    if (!edit) return;
    this.landing = drag;
    void this.#edit(edit).then(() => {
      if (this.landing === drag) this.landing = undefined;
    });
  }

  cancel(): void {
    this.drag = undefined;
  }

  #editOf({ start, spot, level }: Drag) {
    const edit = areaEdit(this.#stores.brush.getState(), { rect: [start, spot] }, level);
    if (typeof edit !== "string") return edit;
    this.#stores.refuse(edit);
    return undefined;
  }
}
