import {
  MOST_STROKE_POINTS,
  type Spot,
  type Stroke,
  type StrokeEdit,
  type StrokePoint,
} from "@spawnite/client";
import { actionOf, type Brush } from "../state/brush.ts";
import { rounded } from "../state/numbers.ts";
import type { Stores } from "../state/stores.ts";
import type { GroundPoint } from "../state/workspace.ts";
import { strokeEdit } from "./brush-edits.ts";
import { spotOf, type ToolGesture } from "./tool-gesture.ts";

/** A held brush dabs again this often. */
const HOLD_MS = 100;

export interface StrokeSink {
  /** Gives undefined, having said why, when the map takes no stroke now. */
  begin(edit: StrokeEdit): Stroke | undefined;
  /** Goes on with another edit, in the same undo step. */
  switch(stroke: Stroke, edit: StrokeEdit): void;
  finish(stroke: Stroke): void;
  abandon(stroke: Stroke): void;
}

interface Drag {
  /** As it was when the stroke began, or last switched. */
  brush: Brush;
  stroke: Stroke;
  spot: Spot;
  pressure: number | undefined;
  /** What Flatten levels to, through all of the drag. */
  level: number;
}

/** Turns a drag over the ground into one stroke, whatever keys change the brush along the way. */
export class BrushGesture implements ToolGesture {
  readonly #stores: Stores;
  readonly #sink: StrokeSink;
  readonly #stopListening: () => void;
  #drag: Drag | undefined;
  #hold: ReturnType<typeof setInterval> | undefined;

  constructor(stores: Stores, sink: StrokeSink) {
    this.#stores = stores;
    this.#sink = sink;
    this.#stopListening = stores.brush.subscribe((now) => this.#followBrush(now));
  }

  get drag(): Readonly<Drag> | undefined {
    return this.#drag;
  }

  press(point: GroundPoint, pressure?: number): void {
    const level = this.#stores.brush.getState().level ?? rounded(point.y);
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
    if (stroke) this.#sink.finish(stroke);
  }

  cancel(): void {
    const stroke = this.#stop();
    if (stroke) this.#sink.abandon(stroke);
  }

  dispose(): void {
    this.cancel();
    this.#stopListening();
  }

  #begin(start: Pick<Drag, "spot" | "pressure" | "level">): void {
    const brush = this.#stores.brush.getState();
    const edit = strokeEdit(brush, pointOf(start), start.level);
    if (typeof edit === "string") {
      this.#stores.refuse(edit);
      return;
    }
    const stroke = this.#sink.begin(edit);
    if (!stroke) return;
    this.#drag = { ...start, brush, stroke };
    this.#restartHold();
  }

  #draw(drag: Drag): void {
    drag.stroke.move(pointOf(drag));
    if (!drag.stroke.open) this.cancel();
    else if (drag.stroke.length >= MOST_STROKE_POINTS) this.#switch(drag);
  }

  #followBrush(now: Brush): void {
    if (!this.#drag) return;
    const { brush } = this.#drag;
    const keyed = (it: Brush) =>
      String([actionOf(it), it.radius, it.strength, it.tool === "holes" && it.flipped]);
    if (now.tool !== brush.tool) this.cancel();
    else if (keyed(now) !== keyed(brush)) this.#switch(this.#drag);
  }

  #switch(drag: Drag): void {
    drag.brush = this.#stores.brush.getState();
    const edit = strokeEdit(drag.brush, pointOf(drag), drag.level);
    if (typeof edit === "string") this.#stores.refuse(edit);
    else this.#sink.switch(drag.stroke, edit);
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
