import type { Edit, Spot } from "@spawnite/client";
import { rounded } from "../state/numbers.ts";
import type { Settings } from "../state/setting.ts";
import { onGrid } from "../state/snap.ts";
import type { GroundPoint } from "../state/workspace.ts";
import { distanceBetween } from "./curve.ts";
import { spotOf, type ToolGesture } from "./gesture.ts";
import type { ToolContext, ToolState } from "./tool.ts";

interface Drag {
  start: Spot;
  spot: Spot;
  level: number;
}

interface DragOptions<Own extends Settings> {
  /** A plain rectangle is only an outline. The others come with a preview of the edit. */
  shows: "line" | "rectangle" | "previewed rectangle" | "previewed disc";
  /** What to say of a click that never became a drag. */
  tooShort: string;
  /** The edit, or why there is none. `level` is the brush's, or else the height where the drag began. */
  edit(state: ToolState<Own>, ends: [Spot, Spot], level: number): Edit | string;
}

/** A drag between two spots, which becomes one edit when the pointer lifts. */
export class DragGesture<Own extends Settings> implements ToolGesture {
  drag: Drag | undefined;
  readonly takesTwoPresses = true;
  readonly #context: ToolContext<Own>;
  readonly #options: DragOptions<Own>;
  /** A drag whose edit is on its way. Its rectangle still shows, so that the ground does not flicker. */
  #sent: Drag | undefined;

  constructor(context: ToolContext<Own>, options: DragOptions<Own>) {
    this.#context = context;
    this.#options = options;
  }

  get line(): Spot[] | undefined {
    return this.#options.shows === "line" ? this.drag && endsOf(this.drag) : undefined;
  }

  get rect(): [Spot, Spot] | undefined {
    const drag = this.drag ?? this.#sent;
    return this.#options.shows.endsWith("rectangle") ? drag && endsOf(drag) : undefined;
  }

  get disc(): { at: Spot; radius: number } | undefined {
    const drag = this.drag ?? this.#sent;
    return this.#options.shows === "previewed disc" ? drag && discOf(endsOf(drag)) : undefined;
  }

  press(point: GroundPoint): void {
    const level = this.#context.state().brush.level ?? rounded(point.y);
    const drag = { start: this.#spotOf(point), spot: this.#spotOf(point), level };
    const edit = this.#editOf(drag);
    if (typeof edit === "string") this.#context.stores.refuse(edit);
    else this.drag = drag;
  }

  move(point: GroundPoint): void {
    if (this.drag) this.drag.spot = this.#spotOf(point);
  }

  release(): void {
    const { drag } = this;
    this.cancel();
    if (!drag) return;
    const edit = hasMoved(drag) ? this.#editOf(drag) : this.#options.tooShort;
    if (typeof edit === "string") this.#context.stores.refuse(edit);
    else void this.#send(drag, edit);
  }

  cancel(): void {
    this.drag = undefined;
  }

  preview(): Edit | undefined {
    if (!this.drag || !hasMoved(this.drag) || this.#options.shows === "rectangle") return undefined;
    const edit = this.#editOf(this.drag);
    return typeof edit === "string" ? undefined : edit;
  }

  #spotOf(point: GroundPoint): Spot {
    return onGrid(this.#context.stores, spotOf(point));
  }

  #editOf(drag: Drag): Edit | string {
    return this.#options.edit(this.#context.state(), endsOf(drag), drag.level);
  }

  async #send(drag: Drag, edit: Edit): Promise<void> {
    this.#sent = drag;
    await this.#context.edit(edit);
    if (this.#sent === drag) this.#sent = undefined;
  }
}

/** The disc that a drag from its middle to its edge marks out. */
export function discOf([at, edge]: [Spot, Spot]) {
  return { at, radius: Math.max(rounded(distanceBetween(at, edge), 1), 0.1) };
}

const endsOf = ({ start, spot }: Drag): [Spot, Spot] => [start, spot];
const hasMoved = ({ start, spot }: Drag) => String(start) !== String(spot);
