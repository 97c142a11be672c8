import type { EditAnswer, Stroke, StrokeEdit, StrokePoint } from "@spawnite/client";
import type { Stores } from "../state/stores.ts";
import { onActiveLayer } from "./active-layer.ts";

/**
 * A stroke on the active layer. An earlier edit or undo may still rename, add or unlock that layer, so until
 * `turn` resolves the stroke is only written down. It keeps all that is drawn, for another page to draw again.
 */
export class LayerStroke implements Stroke {
  readonly id: string;
  length = 1;
  readonly #first: StrokeEdit;
  readonly #rest: (StrokeEdit | StrokePoint)[] = [];
  readonly #stores: Stores;
  readonly #opened: Promise<void>;
  readonly #waiting: ((stroke: Stroke) => void)[] = [];
  /** Each edit as it was sent, since another layer may be the active one by now. */
  readonly #aimed = new Map<StrokeEdit, StrokeEdit>();
  #stroke: Stroke | undefined;
  #isCancelled = false;

  constructor(
    id: string,
    edit: StrokeEdit,
    stores: Stores,
    turn: Promise<unknown> | undefined,
    begin: (edit: StrokeEdit) => Stroke,
  ) {
    this.id = id;
    this.#first = edit;
    this.#stores = stores;
    const open = () => {
      if (this.#isCancelled) return;
      this.#stroke = begin({ ...this.#aim(edit), id });
      for (const step of this.#waiting.splice(0)) step(this.#stroke);
    };
    this.#opened = turn ? turn.then(open) : Promise.resolve(open());
  }

  get drawn(): [StrokeEdit, ...(StrokeEdit | StrokePoint)[]] {
    const aimed = (edit: StrokeEdit) => this.#aimed.get(edit) ?? onActiveLayer(edit, this.#stores);
    return [aimed(this.#first), ...this.#rest.map((next) => (Array.isArray(next) ? next : aimed(next)))];
  }

  get open(): boolean {
    return this.#stroke?.open ?? !this.#isCancelled;
  }

  move(point: StrokePoint): void {
    this.length++;
    this.#rest.push(point);
    this.#send((stroke) => stroke.move(point));
  }

  switchTo(edit: StrokeEdit): void {
    this.length = 1;
    this.#rest.push(edit);
    this.#send((stroke) => stroke.switchTo(this.#aim(edit)));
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

  #aim(edit: StrokeEdit): StrokeEdit {
    const aimed = onActiveLayer(edit, this.#stores);
    this.#aimed.set(edit, aimed);
    return aimed;
  }

  #send(step: (stroke: Stroke) => void): void {
    if (this.#stroke) step(this.#stroke);
    else this.#waiting.push(step);
  }
}
