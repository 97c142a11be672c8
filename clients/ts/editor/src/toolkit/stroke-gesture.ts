import {
  MOST_STROKE_POINTS,
  type Spot,
  type Stroke,
  type StrokeEdit,
  type StrokePoint,
} from "@spawnite/client";
import { rounded } from "../state/numbers.ts";
import type { Settings } from "../state/setting.ts";
import type { GroundPoint } from "../state/workspace.ts";
import type { Footprint } from "./footprint.ts";
import { spotOf, type ToolGesture } from "./gesture.ts";
import type { ToolContext, ToolState } from "./tool.ts";

/** A held brush dabs again this often. */
const HOLD_MS = 100;

/** The edit of one dab, or why there is none. `level` is the brush's, or else the height where the drag began. */
type DabEdit<Own extends Settings> = (
  state: ToolState<Own>,
  dab: Footprint & { at: StrokePoint },
  level: number,
) => StrokeEdit | string;

interface Drag {
  stroke: Stroke;
  spot: Spot;
  pressure: number | undefined;
  level: number;
  /** The stroke's parameters when it began or last switched, as text to compare. */
  parameters: string;
}

/** Turns a drag over the ground into one stroke, whatever keys change the brush along the way. */
export class StrokeGesture<Own extends Settings> implements ToolGesture {
  readonly #context: ToolContext<Own>;
  readonly #editOf: DabEdit<Own>;
  #drag: Drag | undefined;
  #hold: ReturnType<typeof setInterval> | undefined;

  constructor(context: ToolContext<Own>, editOf: DabEdit<Own>) {
    this.#context = context;
    this.#editOf = editOf;
  }

  get drag(): Readonly<Drag> | undefined {
    return this.#drag;
  }

  press(point: GroundPoint, pressure?: number): void {
    const level = this.#context.state().brush.level ?? rounded(point.y);
    if (!this.#drag) this.#begin({ spot: spotOf(point), pressure, level });
  }

  move(point: GroundPoint, pressure?: number): void {
    const [drag, spot] = [this.#drag, spotOf(point)];
    if (!drag) return;
    drag.pressure = pressure;
    // The same point twice would dab again, which is the hold's to do.
    if (String(spot) === String(drag.spot)) return;
    drag.spot = spot;
    this.#restartHold();
    this.#draw(drag);
  }

  release(): void {
    const stroke = this.#stop();
    if (stroke) this.#context.strokes.finish(stroke);
  }

  cancel(): void {
    const stroke = this.#stop();
    if (stroke) this.#context.strokes.abandon(stroke);
  }

  onSettings(): void {
    if (this.#drag && this.#parametersAt(this.#drag.level) !== this.#drag.parameters)
      this.#switch(this.#drag);
  }

  #edit(at: StrokePoint, level: number): StrokeEdit | string {
    const state = this.#context.state();
    return this.#editOf(state, { at, ...state.footprint }, level);
  }

  #parametersAt(level: number): string {
    return JSON.stringify(this.#edit([0, 0], level));
  }

  #begin(start: Pick<Drag, "spot" | "pressure" | "level">): void {
    const edit = this.#edit(pointOf(start), start.level);
    if (typeof edit === "string") {
      this.#context.stores.refuse(edit);
      return;
    }
    const stroke = this.#context.strokes.begin(edit);
    if (!stroke) return;
    this.#drag = { ...start, stroke, parameters: this.#parametersAt(start.level) };
    this.#restartHold();
  }

  #draw(drag: Drag): void {
    drag.stroke.move(pointOf(drag));
    if (!drag.stroke.open) this.cancel();
    else if (drag.stroke.length >= MOST_STROKE_POINTS) this.#switch(drag);
  }

  #switch(drag: Drag): void {
    drag.parameters = this.#parametersAt(drag.level);
    const edit = this.#edit(pointOf(drag), drag.level);
    if (typeof edit === "string") this.#context.stores.refuse(edit);
    else this.#context.strokes.switch(drag.stroke, edit);
  }

  #restartHold(): void {
    clearInterval(this.#hold);
    this.#hold = setInterval(() => this.#drag && this.#draw(this.#drag), HOLD_MS);
  }

  #stop(): Stroke | undefined {
    const stroke = this.#drag?.stroke;
    clearInterval(this.#hold);
    this.#drag = undefined;
    return stroke;
  }
}

function pointOf({ spot, pressure }: Pick<Drag, "spot" | "pressure">): StrokePoint {
  return pressure === undefined ? spot : [...spot, rounded(pressure)];
}
