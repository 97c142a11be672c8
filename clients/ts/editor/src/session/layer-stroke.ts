import type { EditAnswer, Stroke, StrokeEdit, StrokePoint } from "@spawnite/client";
import type { Stores } from "../state/stores.ts";
import { onActiveLayer } from "./active-layer.ts";

/**
 * A stroke on the active layer. An earlier edit or undo may still rename, add or unlock that layer, so until
 * `turn` resolves the stroke is only written down.
 */
export class LayerStroke implements Stroke {
  length = 1;
  readonly #stores: Stores;
  readonly #opened: Promise<void>;
  readonly #waiting: ((stroke: Stroke) => void)[] = [];
  #stroke: Stroke | undefined;
  #isCancelled = false;

  constructor(
    edit: StrokeEdit,
    stores: Stores,
    turn: Promise<unknown> | undefined,
    begin: (edit: StrokeEdit) => Stroke,
  ) {
    this.#stores = stores;
    const open = () => {
      if (this.#isCancelled) return;
      this.#stroke = begin(onActiveLayer(edit, stores));
      for (const step of this.#waiting.splice(0)) step(this.#stroke);
    };
    this.#opened = turn ? turn.then(open) : Promise.resolve(open());
  }

  get open(): boolean {
    return this.#stroke?.open ?? !this.#isCancelled;
  }

  move(point: StrokePoint): void {
    this.length++;
    this.#send((stroke) => stroke.move(point));
  }

  switchTo(edit: StrokeEdit): void {
    this.length = 1;
    this.#send((stroke) => stroke.switchTo(onActiveLayer(edit, this.#stores)));
  }

  async end(): Promise<EditAnswer> {
    await this.#opened;
    if (!this.#stroke) throw new Error("the stroke was cancelled");
    return this.#stroke.end();
  }

  cancel(): void {
    this.#isCancelled = true;
    this.#stroke?.cancel();
  }

  #send(step: (stroke: Stroke) => void): void {
    if (this.#stroke) step(this.#stroke);
    else this.#waiting.push(step);
  }
}
