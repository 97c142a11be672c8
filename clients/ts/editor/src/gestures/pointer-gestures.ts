import type { Vector3 } from "three";
import { entityAt } from "../intents/entities.ts";
import type { Size } from "../state/brush.ts";
import { clampTo, rounded } from "../state/numbers.ts";
import { itemsOf } from "../state/selection.ts";
import type { Pixel, Target } from "../state/workspace.ts";
import type { GestureParts } from "./gesture-parts.ts";

export interface Press extends Pixel {
  id: number;
  button: "left" | "middle" | "right" | "finger";
  /** A pen's, from 0 to 1. */
  pressure?: number;
  alt?: boolean;
  shift?: boolean;
  /** A key that changes what a drag does. */
  held?: "space" | "b";
}

/** Something that an empty hand drags on the screen. */
interface Grip {
  take(): void;
  gesture: { pull(across: number, down: number): void };
  /** What a still press does, if not what it does anywhere else. */
  click?(): void;
}

type State =
  | { is: "idle" }
  /** A click, unless it moves far enough to be the drag `otherwise`. */
  | { is: "pressed"; press: Press; otherwise: State; grip?: Grip; isRepeat?: true }
  | { is: "painting"; height: number }
  | { is: "pulling"; press: Press; grip: Grip }
  | { is: "adjusting"; press: Press; field: Size | "strength"; from: number }
  | { is: "grabbing"; held: Vector3 }
  | { is: "turning" }
  | { is: "pinching"; held: Vector3 };

const CLICK_PIXELS = 4;
/** A finger never lands as still as a mouse. */
const TAP_PIXELS = 10;
const ZOOM_PER_PIXEL = 0.0015;
/** A twist of two fingers, as the pixels of a drag that turns the view as far. */
const PIXELS_PER_RADIAN = 200;
const ADJUSTMENTS = {
  radius: { perPixel: 0.1, decimals: 1 },
  lineRadius: { perPixel: 0.05, decimals: 1 },
  patchRadius: { perPixel: 0.25, decimals: 1 },
  strength: { perPixel: 0.004, decimals: 2 },
};

/** Decides whether the pointers paint, click, drag a handle or move the camera, and does it. */
export class PointerGestures {
  readonly #parts: GestureParts;
  readonly #down = new Map<number, Press>();
  #state: State = { is: "idle" };
  /** The last press ended as a click that did something. */
  #hasClicked = false;

  constructor(parts: GestureParts) {
    this.#parts = parts;
  }

  get doing(): State["is"] {
    return this.#state.is;
  }

  /** Where the cursor stays while a drag sets the brush. */
  get pinned(): Pixel | undefined {
    return this.#state.is === "adjusting" ? this.#state.press : undefined;
  }

  press(press: Press): void {
    const [first] = this.#down.values();
    if (!first) {
      this.#down.set(press.id, press);
      this.#state = this.#start(press);
    } else if (this.#down.size === 1 && first.button === "finger" && press.button === "finger") {
      // The first finger only landed a moment early: it was never a stroke.
      this.#parts.gesture().cancel();
      this.#down.set(press.id, press);
      this.#state = { is: "pinching", held: this.#anchor(middleOf(first, press)) };
    }
  }

  /** The press under way is the second of a double click. What the first stamped or placed is not done again. */
  repeat(): void {
    const state = this.#state;
    if (!this.#hasClicked) return;
    if (state.is === "painting") this.#parts.gesture().cancel();
    if (state.is !== "pressed") return;
    // A second click with an empty hand goes into a group.
    const selects = this.#isEmptyHanded && !state.press.alt && !state.grip?.click && !this.#adds(state.press);
    if (!selects) this.#state = { ...state, isRepeat: true };
  }

  move(id: number, pixel: Pixel, pressure?: number): void {
    const { camera, gesture, pick, toolbox } = this.#parts;
    const last = this.#down.get(id);
    if (!last) return;
    if (this.#state.is === "pressed") {
      const slack = last.button === "finger" ? TAP_PIXELS : CLICK_PIXELS;
      if (Math.hypot(pixel.x - last.x, pixel.y - last.y) < slack) return;
      this.#state = this.#state.otherwise;
      if (this.#state.is === "pulling") this.#state.grip.take();
    }
    const state = this.#state;
    this.#down.set(id, { ...last, x: pixel.x, y: pixel.y });
    if (state.is === "grabbing") camera.hold(state.held, pixel);
    if (state.is === "turning") camera.turn(pixel.x - last.x, pixel.y - last.y);
    if (state.is === "pulling") state.grip.gesture.pull(pixel.x - state.press.x, pixel.y - state.press.y);
    if (state.is === "pinching") this.#pinch(state.held, last, pixel);
    if (state.is === "adjusting") {
      const { perPixel, decimals } = ADJUSTMENTS[state.field];
      const { range, set, scale = 1 } = toolbox.brushFields[state.field];
      set(
        clampTo(range, scale * rounded(state.from / scale + (pixel.x - state.press.x) * perPixel, decimals)),
      );
    }
    if (state.is === "painting") {
      // Off the map's edge the stroke carries on level, so that it comes back where the pointer does.
      const point = pick(pixel) ?? camera.pointOnLevel(pixel, state.height);
      if (!point) return;
      state.height = point.y;
      gesture().move(point, pressure);
    }
  }

  release(id: number): void {
    const state = this.#state;
    if (!this.#down.delete(id)) return;
    this.#state = { is: "idle" };
    this.#hasClicked =
      state.is === "pressed" || (state.is === "painting" && this.#parts.gesture().actsOnClick === true);
    if (state.is === "painting" || state.is === "pulling") this.#parts.gesture().release();
    if (state.is !== "pressed" || state.isRepeat) return;
    if (state.grip?.click) state.grip.click();
    else this.#click(state.press);
  }

  /** The browser took the pointer away. */
  lose(id: number): void {
    if (!this.#down.delete(id)) return;
    this.#state = { is: "idle" };
    this.#parts.gesture().cancel();
  }

  /** Scrolling up and down zooms toward the pointer, and sideways turns the view. */
  scroll(pixel: Pixel, across: number, down: number): void {
    const { camera } = this.#parts;
    if (this.#state.is !== "idle") return;
    if (Math.abs(across) > Math.abs(down)) camera.turn(-across / 2, 0);
    else camera.zoom(Math.exp(down * ZOOM_PER_PIXEL), this.#anchor(pixel));
  }

  #start(press: Press): State {
    const { stores, toolbox, gesture, pick } = this.#parts;
    const { tool, brush, size } = toolbox.held;
    const grabbing: State = { is: "grabbing", held: this.#anchor(press) };
    if (press.button === "right") return { is: "pressed", press, otherwise: { is: "turning" } };
    if (press.held === "space" && press.alt) return { is: "turning" };
    if (press.held === "space" || press.button === "middle") return grabbing;
    if (press.held === "b") {
      const field = press.shift ? "strength" : size;
      return { is: "adjusting", press, field, from: brush[field] };
    }
    const grip = this.#isEmptyHanded ? this.#gripAt(press) : undefined;
    if (grip) return { is: "pressed", press, grip, otherwise: { is: "pulling", press, grip } };
    const point = tool && !stores.hand.getState().tapAction && !press.alt ? pick(press) : undefined;
    if (!point) return { is: "pressed", press, otherwise: grabbing };
    gesture().press(point, press.pressure);
    return { is: "painting", height: point.y };
  }

  get #isEmptyHanded(): boolean {
    const { tool, card, tapAction } = this.#parts.stores.hand.getState();
    return !tool && !card && !tapAction;
  }

  #adds(press: Press): boolean {
    return press.shift || this.#parts.stores.workspace.getState().selectsMany;
  }

  /** With Alt, a drag moves a copy. */
  #gripAt(press: Press): Grip | undefined {
    const { handles, transform, box } = this.#parts;
    const [by, { alt = false }] = [press.button === "finger" ? "finger" : "mouse", press] as const;
    // Alt and a click sets the sea, which a press that meant to drag a copy must not do.
    const click = alt ? () => {} : undefined;
    if (press.shift) return { gesture: box, take: () => box.take(press) };
    const ofGizmo = transform.handleAt(press, by);
    if (ofGizmo)
      return {
        gesture: transform,
        take: () => transform.take(ofGizmo, press, alt),
        click: click ?? this.#gizmoClick(press),
      };
    if (this.#adds(press)) return { gesture: box, take: () => box.take(press) };
    const handle = alt ? undefined : handles.handleAt(press, by);
    if (handle) {
      const take = () => handles.take(handle);
      const touch = () => {
        take();
        handles.release();
      };
      return { gesture: handles, take, click: touch };
    }
    const [item] = itemsOf(entityAt(this.#targetAt(press)));
    const body = alt || item?.is === "prop" ? undefined : handles.bodyAt(press);
    if (body) return { gesture: handles, take: () => handles.take(body) };
    if (!item || !transform.takesBody(item, by)) return undefined;
    return { gesture: transform, take: () => transform.takeBody(item, press, alt), click };
  }

  /** A click on the gizmo reaches a prop behind it, and otherwise keeps the selection. */
  #gizmoClick(press: Press): Grip["click"] {
    return this.#parts.pickEntity(press)?.is === "prop" ? undefined : () => {};
  }

  #targetAt(pixel: Pixel): Target {
    const { handles, pick, pickEntity } = this.#parts;
    return { point: pick(pixel), entity: pickEntity(pixel), shape: handles.shapeAt(pixel) };
  }

  #click(press: Press): void {
    const { stores, spots } = this.#parts;
    const { tool, tapAction } = stores.hand.getState();
    const target = this.#targetAt(press);
    if (press.button === "right") spots.openMenu({ x: press.x, y: press.y }, target);
    else if (press.alt) spots.sample(target);
    else if (tool && !tapAction) stores.refuse("That is off the map, so the brush has nothing to work on.");
    else spots.click(target, this.#adds(press));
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
