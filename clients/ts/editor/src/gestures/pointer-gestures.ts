import type { Vector3 } from "three";
import { type BrushStore, rounded } from "../state/brush.ts";
import type { BrushGesture } from "./brush-gesture.ts";
import type { MapCamera, Pixel } from "./map-camera.ts";

export interface Press extends Pixel {
  id: number;
  button: "left" | "middle" | "right" | "finger";
  alt?: boolean;
  space?: boolean;
}

export interface GestureParts {
  camera: MapCamera;
  brush: BrushStore;
  painter: BrushGesture;
  /** The ground at a pixel. */
  pick(pixel: Pixel): Vector3 | undefined;
}

type State =
  | { is: "idle" }
  | { is: "painting"; height: number }
  | { is: "grabbing"; held: Vector3 }
  | { is: "turning" }
  | { is: "pinching"; held: Vector3 };

const ZOOM_PER_PIXEL = 0.0015;
/** A twist of two fingers, as the pixels of a drag that turns the view as far. */
const PIXELS_PER_RADIAN = 200;

/** Decides whether the pointers paint or move the camera, and does it. */
export class PointerGestures {
  readonly #parts: GestureParts;
  readonly #down = new Map<number, Press>();
  #state: State = { is: "idle" };

  constructor(parts: GestureParts) {
    this.#parts = parts;
  }

  get doing(): State["is"] {
    return this.#state.is;
  }

  press(press: Press): void {
    const [first] = this.#down.values();
    if (!first) {
      this.#down.set(press.id, press);
      this.#state = this.#start(press);
    } else if (this.#down.size === 1 && first.button === "finger" && press.button === "finger") {
      // The first finger only landed a moment early: it was never a stroke.
      this.#parts.painter.cancel();
      this.#down.set(press.id, press);
      this.#state = { is: "pinching", held: this.#anchor(middleOf(first, press)) };
    }
  }

  move(id: number, pixel: Pixel): void {
    const { camera, painter, pick } = this.#parts;
    const [last, state] = [this.#down.get(id), this.#state];
    if (!last) return;
    this.#down.set(id, { ...last, x: pixel.x, y: pixel.y });
    if (state.is === "grabbing") camera.hold(state.held, pixel);
    if (state.is === "turning") camera.turn(pixel.x - last.x, pixel.y - last.y);
    if (state.is === "pinching") this.#pinch(state.held, last, pixel);
    if (state.is === "painting") {
      // Off the map's edge the stroke carries on level, so that it comes back where the pointer does.
      const point = pick(pixel) ?? camera.pointOnLevel(pixel, state.height);
      if (!point) return;
      state.height = point.y;
      painter.move(point);
    }
  }

  release(id: number): void {
    if (!this.#down.delete(id)) return;
    this.#parts.painter.release();
    this.#state = { is: "idle" };
  }

  /** The browser took the pointer away. */
  lose(id: number): void {
    if (this.#down.has(id)) this.#parts.painter.cancel();
    this.release(id);
  }

  /** Scrolling up and down zooms toward the pointer, and sideways turns the view. */
  scroll(pixel: Pixel, across: number, down: number): void {
    const { camera } = this.#parts;
    if (this.#state.is !== "idle") return;
    if (Math.abs(across) > Math.abs(down)) camera.turn(-across / 2, 0);
    else camera.zoom(Math.exp(down * ZOOM_PER_PIXEL), this.#anchor(pixel));
  }

  #start(press: Press): State {
    const { brush, painter, pick } = this.#parts;
    const { tool } = brush.getState();
    if (press.button === "right" || (press.space && press.alt)) return { is: "turning" };
    const point = tool && press.button !== "middle" && !press.space ? pick(press) : undefined;
    if (!point) return { is: "grabbing", held: this.#anchor(press) };
    if (press.alt) {
      if (tool === "flatten") brush.setState({ level: rounded(point.y) });
      return { is: "idle" };
    }
    painter.press(point);
    return { is: "painting", height: point.y };
  }

  #pinch(held: Vector3, from: Press, to: Pixel): void {
    const { camera } = this.#parts;
    const other = [...this.#down.values()].find(({ id }) => id !== from.id);
    if (!other) return;
    const spread = ({ x, y }: Pixel) => Math.max(Math.hypot(x - other.x, y - other.y), 1);
    const angle = ({ x, y }: Pixel) => Math.atan2(y - other.y, x - other.x);
    camera.zoom(spread(from) / spread(to), held);
    camera.turn((angle(from) - angle(to)) * PIXELS_PER_RADIAN, 0);
    camera.hold(held, middleOf(other, to));
  }

  #anchor(pixel: Pixel): Vector3 {
    const { camera, pick } = this.#parts;
    return pick(pixel) ?? camera.pointOnLevel(pixel, camera.target.y) ?? camera.target.clone();
  }
}

function middleOf(a: Pixel, b: Pixel): Pixel {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}
