import { MOST_STROKE_POINTS, type Spot, type Stroke, type StrokeEdit } from "@spawnite/client";
import { type Action, actionOf, type Brush, type BrushStore, FALLOFF, rounded } from "../state/brush.ts";

/** A held brush dabs again this often. */
const HOLD_MS = 100;

export interface StrokeSink {
  /** Gives undefined, having said why, when the map takes no stroke now. */
  begin(edit: StrokeEdit): Stroke | undefined;
  save(stroke: Stroke): void;
  abandon(stroke: Stroke): void;
}

export interface GroundPoint {
  x: number;
  y: number;
  z: number;
}

interface Drag {
  /** As it was when the stroke began. */
  brush: Brush;
  stroke: Stroke;
  spot: Spot;
  /** What Flatten levels to, through all of the drag. */
  level: number;
}

/** Turns a drag over the ground into strokes: one, unless a held key changes what the brush does. */
export class BrushGesture {
  readonly #brush: BrushStore;
  readonly #sink: StrokeSink;
  readonly #stopListening: () => void;
  #drag: Drag | undefined;
  #hold: ReturnType<typeof setInterval> | undefined;

  constructor(brush: BrushStore, sink: StrokeSink) {
    this.#brush = brush;
    this.#sink = sink;
    this.#stopListening = brush.subscribe((now) => this.#followBrush(now));
  }

  get drag(): Readonly<Drag> | undefined {
    return this.#drag;
  }

  press({ x, y, z }: GroundPoint): void {
    if (!this.#drag) this.#begin([rounded(x), rounded(z)], this.#brush.getState().level ?? rounded(y));
  }

  move({ x, z }: GroundPoint): void {
    const spot: Spot = [rounded(x), rounded(z)];
    // The same point twice would dab again, which is the hold's to do.
    if (!this.#drag || String(spot) === String(this.#drag.spot)) return;
    this.#restartHold();
    this.#drawTo(spot);
  }

  release(): void {
    const stroke = this.#stop();
    if (stroke) this.#sink.save(stroke);
  }

  cancel(): void {
    const stroke = this.#stop();
    if (stroke) this.#sink.abandon(stroke);
  }

  dispose(): void {
    this.cancel();
    this.#stopListening();
  }

  #begin(spot: Spot, level: number): void {
    const brush = this.#brush.getState();
    const action = actionOf(brush);
    const stroke = action && this.#sink.begin(editFor(action, brush, spot, level));
    if (!stroke) return;
    this.#drag = { brush, stroke, spot, level };
    this.#restartHold();
  }

  #drawTo(spot: Spot): void {
    const drag = this.#drag;
    if (!drag) return;
    drag.spot = spot;
    drag.stroke.move(spot);
    if (!drag.stroke.open) this.cancel();
    else if (drag.stroke.length >= MOST_STROKE_POINTS) this.#beginAgain(drag);
  }

  #followBrush(now: Brush): void {
    if (!this.#drag) return;
    const { brush } = this.#drag;
    if (now.tool !== brush.tool) this.cancel();
    else if (actionOf(now) !== actionOf(brush) || now.radius !== brush.radius) this.#beginAgain(this.#drag);
  }

  #beginAgain({ spot, level }: Drag): void {
    this.release();
    this.#begin(spot, level);
  }

  #restartHold(): void {
    clearInterval(this.#hold);
    this.#hold = setInterval(() => this.#drag && this.#drawTo(this.#drag.spot), HOLD_MS);
  }

  #stop(): Stroke | undefined {
    const stroke = this.#drag?.stroke;
    clearInterval(this.#hold);
    this.#drag = undefined;
    return stroke;
  }
}

function editFor(action: Action, { radius, strength }: Brush, at: Spot, level: number): StrokeEdit {
  const dab = { at, radius, strength, falloff: FALLOFF };
  if (action === "smooth") return { tool: "smooth", ...dab };
  if (action === "flatten") return { tool: "flatten", ...dab, level };
  return { tool: "sculpt", ...dab, lower: action === "lower" };
}
