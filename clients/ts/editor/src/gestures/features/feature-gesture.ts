import type { Edit, Spot } from "@spawnite/client";
import { Vector3 } from "three";
import { type Features, reshapeEdit } from "../../intents/features.ts";
import { itemOf, keyOf, shapesOf } from "../../state/entries.ts";
import { type Reshape, reshaped, type Shape, shapeAt } from "../../state/features.ts";
import { showsOutlines } from "../../state/outlines.ts";
import { stepsOf } from "../../state/snap.ts";
import type { Stores } from "../../state/stores.ts";
import type { GroundPoint, Item, Pixel } from "../../state/workspace.ts";
import { spotOf, type ToolGesture } from "../../toolkit/gesture.ts";
import type { MapCamera } from "../map-camera.ts";
import { type Handle, handlesOf, isSameHandle, outlineOf } from "./handles.ts";
import { reshapeBy } from "./pulls.ts";

export interface FeatureGestureParts {
  stores: Stores;
  features: Features;
  camera: MapCamera;
  /** The ground at a pixel, without any preview. */
  pick(pixel: Pixel): Vector3 | undefined;
  /** The height of what is drawn at a spot, preview and all. */
  heightAt(spot: Spot): number;
}

export interface PlacedHandle extends Handle {
  position: Vector3;
  /** It is the selected point, or is being dragged, or has the keyboard. */
  isActive?: boolean;
}

export interface ShownFeature {
  outline: Vector3[];
  handles: PlacedHandle[];
}

interface Drag {
  feature: Shape;
  handle: PlacedHandle;
  spot: Spot;
  reshape: Reshape | undefined;
}

/** In pixels: how near a pointer must be to a handle or a thin road, and how high the handle that raises stands. */
const REACH = { mouse: 12, finger: 22, line: 5, snap: 14 };
const STALK = 46;
/** A region that is wider than this, in pixels, is picked only by its edge. */
const WIDEST_PICKED = 500;

/** Drags the handles of the selected feature, region or path. A drag is one edit, at its end. */
export class FeatureGesture implements ToolGesture {
  drag: Drag | undefined;
  readonly takesTwoPresses = true;
  readonly #parts: FeatureGestureParts;
  /** The handle that the keyboard has come to. */
  #focus: Handle | undefined;

  constructor(parts: FeatureGestureParts) {
    this.#parts = parts;
  }

  /** The selected feature's outline and handles, as a drag has them. */
  get shown(): ShownFeature {
    const { drag } = this;
    const feature = drag ? reshaped(drag.feature, drag.reshape ?? {}) : this.#feature;
    if (!feature) return { outline: [], handles: [] };
    const { camera, features } = this.#parts;
    const point = drag?.handle.does === "insert" ? drag.handle.index : features.point;
    const active = drag?.handle.does === "insert" ? undefined : (drag?.handle ?? this.#focus);
    const all = handlesOf(feature, point, (spot) => camera.metresPerPixel(this.#onGround(spot)));
    const handles = all.flatMap((handle) => {
      const isActive = isSameHandle(handle, active) || (handle.does === "point" && handle.index === point);
      if (drag && !isActive && handle.does !== "point") return [];
      const position = this.#onGround(handle.spot);
      if (handle.does === "raise") position.add(this.#upTheScreen(position, STALK));
      return { ...handle, position, isActive };
    });
    return { outline: outlineOf(feature).map((spot) => this.#onGround(spot)), handles };
  }

  get focused(): PlacedHandle | undefined {
    return this.#focus && this.shown.handles.find((handle) => isSameHandle(handle, this.#focus));
  }

  /** The view at a pixel, or else the topmost feature, region or path on the ground there. */
  shapeAt(pixel: Pixel): Item | undefined {
    const { stores, camera, pick } = this.#parts;
    const [status, outlines, point] = [stores.status.getState(), showsOutlines(stores), pick(pixel)];
    const view = status.views.find(({ eye }) => {
      const position = new Vector3().fromArray(eye);
      const at = outlines && position.distanceTo(camera.lens.position) >= 1 && camera.pixelOf(position);
      return at && Math.hypot(at.x - pixel.x, at.y - pixel.y) <= REACH.finger;
    });
    if (view || !point) return view && { is: "view", name: view.name };
    const metres = camera.metresPerPixel(point);
    const shapes = outlines ? shapesOf(status) : status.features;
    const shape = shapeAt(shapes, spotOf(point), metres * REACH.line, metres * WIDEST_PICKED);
    return shape && itemOf(shape);
  }

  /** The nearest handle within reach of a pixel. */
  handleAt(pixel: Pixel, by: "mouse" | "finger" = "mouse"): PlacedHandle | undefined {
    const near = this.shown.handles.flatMap((handle) => {
      const at = this.#parts.camera.pixelOf(handle.position);
      const pixels = at ? Math.hypot(at.x - pixel.x, at.y - pixel.y) : Infinity;
      return pixels <= REACH[by] ? { handle, pixels } : [];
    });
    return near.sort((one, other) => one.pixels - other.pixels)[0]?.handle;
  }

  /** The selected feature itself, as a handle that moves it. A stamp may fill the view, and leaves drags to the camera. */
  bodyAt(pixel: Pixel): PlacedHandle | undefined {
    const feature = this.#feature;
    const item = feature && this.shapeAt(pixel);
    const isOnIt =
      feature &&
      item &&
      feature.tool !== "stamp" &&
      !feature.beside &&
      keyOf(item) === keyOf(itemOf(feature));
    const position = isOnIt ? this.#parts.pick(pixel) : undefined;
    return position && { does: "move", spot: spotOf(position), position };
  }

  /** Gives the keyboard the next handle, or the one before. */
  focusNext(by: 1 | -1): PlacedHandle | undefined {
    const [feature, { handles }] = [this.#feature, this.shown];
    if (!feature || this.drag) return undefined;
    const now = handles.findIndex((handle) => isSameHandle(handle, this.#focus));
    const next = handles.at((Math.max(now, by < 0 ? 0 : -1) + by) % handles.length);
    this.#focus = next;
    if (next?.does === "point") this.#parts.features.select(feature, next.index);
    return next;
  }

  blur(): void {
    this.#focus = undefined;
  }

  take(handle: PlacedHandle): void {
    const [feature, { stores, features }] = [this.#feature, this.#parts];
    if (!feature) return;
    stores.clearRefusal();
    this.drag = { feature, handle, spot: handle.spot, reshape: undefined };
    if (handle.does === "point") features.select(feature, handle.index);
    if (handle.does === "insert") this.#pullTo(handle.spot, 0);
  }

  /** The pointer is this many pixels from where it took the handle. */
  pull(across: number, down: number): void {
    const [{ camera, pick }, handle] = [this.#parts, this.drag?.handle];
    const from = handle && camera.pixelOf(handle.position, -1);
    if (!handle || !from) return;
    const pixel = { x: from.x + across, y: from.y + down };
    // A point follows the ground. The rest stay level, or a mountain would slide down its own side.
    const onGround = handle.does === "point" || handle.does === "insert" ? pick(pixel) : undefined;
    const point = onGround ?? camera.pointOnLevel(pixel, handle.position.y);
    if (handle.does === "raise") this.#pullTo(handle.spot, -down * camera.metresPerPixel(handle.position));
    else if (point) this.#pullTo(spotOf(point), 0);
  }

  /** Handles are taken on the screen, by `take`. */
  press(): void {}

  /** The keyboard's cursor has moved. Away from the camera is up. */
  move(point: GroundPoint): void {
    const [x, z] = this.drag?.handle.spot ?? [0, 0];
    const away = this.#parts.camera.alongGround(0, 1);
    this.#pullTo(spotOf(point), (point.x - x) * away.x + (point.z - z) * away.z);
  }

  release(): void {
    const { drag } = this;
    this.cancel();
    if (!drag?.reshape) return;
    const [{ features }, { feature, handle }] = [this.#parts, drag];
    void features.reshape(feature, drag.reshape);
    if (handle.does !== "insert") return;
    features.select(feature, handle.index);
    this.#focus &&= { ...handle, does: "point" };
  }

  cancel(): void {
    this.drag = undefined;
  }

  preview(): Edit | undefined {
    return this.drag?.reshape && reshapeEdit(this.drag.feature, this.drag.reshape);
  }

  /** The selected point, or with none the selected feature. */
  removePicked(): void {
    const { features } = this.#parts;
    this.cancel();
    this.blur();
    if (features.point !== undefined) features.removePoint();
    else if (features.selected) features.remove(features.selected);
  }

  /** The one that has handles: it is selected and shows, the hand is empty, and no gizmo turns or scales it. */
  get #feature(): Shape | undefined {
    const { tool, card, tapAction } = this.#parts.stores.hand.getState();
    const { selected } = this.#parts.features;
    const { gizmo } = this.#parts.stores.workspace.getState();
    return selected?.hidden || gizmo !== "move" || tool || card || tapAction ? undefined : selected;
  }

  #pullTo(to: Spot, rise: number): void {
    const [{ drag }, { stores, camera }] = [this, this.#parts];
    if (!drag) return;
    const reach = camera.metresPerPixel(this.#onGround(to)) * REACH.snap;
    drag.spot = to;
    drag.reshape = reshapeBy(
      drag.feature,
      drag.handle,
      { to, rise, reach, steps: stepsOf(stores) },
      stores.status.getState().features,
    );
  }

  #onGround(spot: Spot): Vector3 {
    return new Vector3(spot[0], this.#parts.heightAt(spot), spot[1]);
  }

  #upTheScreen(from: Vector3, pixels: number): Vector3 {
    const { camera } = this.#parts;
    return new Vector3(0, pixels * camera.metresPerPixel(from), 0).applyQuaternion(camera.lens.quaternion);
  }
}
