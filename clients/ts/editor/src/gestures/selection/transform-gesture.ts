import type { Edit, Spot, StandingProp } from "@spawnite/client";
import { Vector3 } from "three";
import type { Entities } from "../../intents/entities.ts";
import type { SelectionEdits } from "../../intents/selection-edits.ts";
import type { MakeEdit } from "../../session/make-edit.ts";
import { entriesOf, keyOf } from "../../state/entries.ts";
import { lastResult } from "../../state/last-result.ts";
import type { Selected } from "../../state/selection.ts";
import { gridSteps, isSnapping, stepsOf } from "../../state/snap.ts";
import type { Stores } from "../../state/stores.ts";
import type { ScreenMarks } from "../../state/view-info.ts";
import type { Entity, Item, Pixel } from "../../state/workspace.ts";
import { spotOf, type ToolGesture } from "../../toolkit/gesture.ts";
import { boxOf, middleOf } from "../../toolkit/transforms.ts";
import { outlineOf } from "../features/handles.ts";
import type { MapCamera } from "../map-camera.ts";
import {
  degreesAbout,
  distanceToHandle,
  gizmoHandles,
  metresAlong,
  type PlacedGizmoHandle,
  type Subject,
  screenDirection,
  timesAlong,
} from "./gizmo.ts";
import { type Outcome, outcomeOf, type Pose, type Pull } from "./outcome.ts";

export interface TransformParts {
  stores: Stores;
  entities: Entities;
  selection: SelectionEdits;
  edit: MakeEdit;
  camera: MapCamera;
  /** The ground at a pixel, without any preview. */
  pick(pixel: Pixel): Vector3 | undefined;
  /** The ground's height as it is drawn, preview and all. */
  heightAt(spot: Spot): number;
}

interface Drag extends Pull {
  spot: Spot;
  /** Where the pointer took it. The keyboard has no such place. */
  pixel: Pixel | undefined;
  /** It keeps its height, so the pointer moves it on the level and not over the ground. */
  isLevel: boolean;
  outcome?: Outcome;
}

/** In pixels: how near a pointer must be to a handle. */
const REACH = { mouse: 8, finger: 20 };

/** Moves, turns and scales the selection, by its gizmo or by a drag on it. A drag is one edit, at its end. */
export class TransformGesture implements ToolGesture {
  drag: Drag | undefined;
  readonly takesTwoPresses = true;
  /** Props that are drawn ahead of the daemon, by name. */
  ahead: ReadonlyMap<string, StandingProp> | undefined;
  readonly #parts: TransformParts;
  /** The last drag, until its edit has landed. */
  #sent: { of: Entity | undefined; pose: Pose; ahead: TransformGesture["ahead"] } | undefined;
  /** The handle that the keyboard has come to. */
  #focus: PlacedGizmoHandle | undefined;
  readonly #poseOf = lastResult((selected: Selected): Pose | undefined => {
    const { props, shapes, views } = selected;
    const box = boxOf(selected);
    return box && { props, views, box, outlines: shapes.map(outlineOf) };
  });

  constructor(parts: TransformParts) {
    this.#parts = parts;
  }

  /** The selection, as a drag has it. */
  get pose(): Pose | undefined {
    const { stores, selection } = this.#parts;
    const sent = this.#sent?.of === stores.workspace.getState().selection ? this.#sent : undefined;
    return this.drag?.outcome?.pose ?? sent?.pose ?? this.#poseOf(selection.now);
  }

  get handles(): PlacedGizmoHandle[] {
    const { stores, camera } = this.#parts;
    const subject = this.#subject;
    return subject ? gizmoHandles(stores.workspace.getState().gizmo, subject, camera) : [];
  }

  get focused(): PlacedGizmoHandle | undefined {
    return this.#focus && this.handles.find((handle) => isSame(handle, this.#focus));
  }

  /** The gizmo, with the handle lit that is in use or under the pointer. */
  shown(hover: Pixel | undefined): ScreenMarks {
    const { drag } = this;
    const active = drag?.handle ?? this.#focus ?? (hover && this.handleAt(hover));
    const all = this.handles.filter((it) => !drag || it.does !== "turn" || isSame(it, active));
    const handles = all.map((it) => ({
      does: it.does,
      axis: it.axis,
      pixels: it.pixels,
      isActive: isSame(it, active),
    }));
    const at = drag && this.#subject && this.#parts.camera.pixelOf(this.#subject.pivot);
    const text = drag?.outcome?.text;
    return {
      handles,
      readout: at && text ? { ...at, text: drag.duplicates ? `Copy, ${text}` : text } : undefined,
    };
  }

  handleAt(pixel: Pixel, by: keyof typeof REACH = "mouse"): PlacedGizmoHandle | undefined {
    const near = this.handles.map((handle) => ({ handle, pixels: distanceToHandle(handle, pixel) }));
    return near.filter(({ pixels }) => pixels <= REACH[by]).sort((one, other) => one.pixels - other.pixels)[0]
      ?.handle;
  }

  /**
   * Whether a drag that begins on something moves it. A mouse takes any prop, but a finger only a selected one, or
   * it could not move the view over a town. A stamp may fill the view, and leaves drags to the camera.
   */
  takesBody(item: Item, by: keyof typeof REACH): boolean {
    const { stores, selection } = this.#parts;
    const entry = entriesOf(stores.status.getState()).get(keyOf(item));
    if (!entry || !this.#isFree || ("shape" in entry && (entry.shape.tool === "stamp" || entry.shape.beside)))
      return false;
    return selection.now.keys.has(keyOf(item)) || (item.is === "prop" && by === "mouse");
  }

  /** Selects something if need be, and takes the selection by it. */
  takeBody(item: Item, pixel: Pixel, duplicates: boolean): void {
    const { stores, entities, selection, pick } = this.#parts;
    if (!selection.now.keys.has(keyOf(item))) entities.select(entities.chosenFor(item));
    const entry = entriesOf(stores.status.getState()).get(keyOf(item));
    const prop = entry?.is === "prop" ? (this.ahead?.get(item.name) ?? entry.prop) : undefined;
    // A prop's foot goes over the ground. The ground behind its top may be far away.
    const foot = prop?.position ?? (entry?.is === "view" ? entry.view.eye : undefined);
    const origin = foot ? new Vector3().fromArray(foot) : pick(pixel);
    if (!origin) return;
    this.take({ does: "move", pixels: [pixel], origin, direction: new Vector3() }, pixel, duplicates);
    if (this.drag) this.drag.isLevel = prop ? !prop.grounded : foot !== undefined;
  }

  take(handle: PlacedGizmoHandle, pixel?: Pixel, duplicates = false): void {
    const [{ stores, selection }, from] = [this.#parts, this.pose];
    if (!from) return;
    stores.clearRefusal();
    const pivot = this.#pivotOf(from);
    this.drag = {
      ...{ from, pivot, handle, pixel, items: selection.now.entries, spot: spotOf(pivot) },
      ...{ moved: new Vector3(), degrees: 0, times: 1 },
      duplicates: duplicates && handle.does === "move",
      isLevel: handle.does !== "aim" && this.#hangs(from),
    };
  }

  /** The pointer is this many pixels from where it took the handle. */
  pull(across: number, down: number): void {
    const [{ drag }, { camera }] = [this, this.#parts];
    if (!drag?.pixel) return;
    const { handle, pixel: from } = drag;
    const to = { x: from.x + across, y: from.y + down };
    if (handle.does === "turn") drag.degrees = degreesAbout(handle, from, to, camera);
    else if (handle.does === "scale") drag.times = timesAlong(handle, from, to);
    else if (handle.axis)
      drag.moved = handle.direction.clone().multiplyScalar(metresAlong(handle, from, to, camera));
    else drag.moved = this.#overGround(drag, across, down) ?? drag.moved;
    this.refresh();
  }

  /** One step of the grid, or of the angle. */
  nudge(right: number, forward: number): void {
    const [{ drag }, { stores, camera }] = [this, this.#parts];
    if (!drag) return;
    const [{ handle }, { metres, degrees, times }] = [drag, gridSteps(stores)];
    const toward = screenDirection(handle).dot({ x: right, y: -forward });
    const way = Math.sign(Math.abs(toward) > 0.3 ? toward : right + forward);
    if (handle.does === "turn") drag.degrees += (forward - right) * degrees;
    else if (handle.does === "scale") drag.times = Math.max(drag.times + (right + forward) * times, times);
    else if (handle.axis) drag.moved.addScaledVector(handle.direction, way * metres);
    else {
      const { x, z } = camera.alongGround(right, forward);
      const axis = Math.abs(x) > Math.abs(z) ? "x" : "z";
      drag.moved[axis] += Math.sign({ x, z }[axis]) * metres;
    }
    this.refresh();
  }

  /** Gives the keyboard the next handle, or the one before. */
  focusNext(by: 1 | -1): PlacedGizmoHandle | undefined {
    const { handles } = this;
    if (this.drag) return undefined;
    const now = handles.findIndex((handle) => isSame(handle, this.#focus));
    this.#focus = handles.at((Math.max(now, by < 0 ? 0 : -1) + by) % handles.length);
    return this.#focus;
  }

  blur(): void {
    this.#focus = undefined;
  }

  /** Works the drag out again, as when the ground under it has changed. */
  refresh(): void {
    const [{ drag }, { stores, heightAt }] = [this, this.#parts];
    if (!drag) return;
    const map = stores.status.getState().grid;
    drag.outcome = outcomeOf(drag, { steps: stepsOf(stores), isSnapping: isSnapping(stores), map, heightAt });
    const { move, pose } = drag.outcome;
    drag.spot = [drag.pivot.x + move[0], drag.pivot.z + move[1]];
    // Only the daemon knows how a prop will lean with the slope.
    const drawn = drag.duplicates ? [] : pose.props.filter(({ align }) => !align);
    this.ahead = new Map([...(this.#sent?.ahead ?? []), ...drawn.map((prop) => [prop.name, prop] as const)]);
  }

  onSettings(): void {
    this.refresh();
  }

  /** Handles are taken on the screen, by `take`. */
  press(): void {}

  move(): void {}

  release(): void {
    const [{ drag, ahead }, { stores, selection, edit }] = [this, this.#parts];
    this.cancel();
    if (!drag?.outcome?.edit) return;
    const sent = { of: stores.workspace.getState().selection, pose: drag.outcome.pose, ahead };
    [this.#sent, this.ahead] = [sent, ahead];
    void edit(drag.outcome.edit).then((answer) => {
      if (this.#sent === sent) [this.#sent, this.ahead] = [undefined, undefined];
      this.refresh();
      if (drag.duplicates) selection.selectCopies(answer);
      // No store may have changed, if it was refused.
      stores.workspace.setState({});
    });
  }

  cancel(): void {
    this.drag = undefined;
    this.ahead = this.#sent?.ahead;
  }

  /** Plain props need nothing of the daemon until they are dropped, however many there are. */
  preview(): Edit | undefined {
    const { drag } = this;
    const isPlain =
      drag?.from.outlines.length === 0 && drag.from.props.every(({ pad, align }) => !pad && !align);
    return isPlain && !drag.duplicates ? undefined : drag?.outcome?.edit;
  }

  get #isFree(): boolean {
    const { tool, card, tapAction } = this.#parts.stores.hand.getState();
    return !tool && !card && !tapAction;
  }

  /** One feature, region or path has handles of its own to move it. */
  get #subject(): Subject | undefined {
    const [{ stores, selection }, { drag, pose }] = [this.#parts, this];
    const [first, second] = selection.now.entries;
    const alone = second ? undefined : first;
    const hasOwn =
      alone && "shape" in alone && (stores.workspace.getState().gizmo === "move" || alone.shape.beside);
    if (!pose || !this.#isFree || hasOwn) return undefined;
    const [prop, view] = [
      alone?.is === "prop" ? pose.props[0] : undefined,
      alone?.is === "view" ? pose.views[0] : undefined,
    ];
    const pivot = this.#pivotOf(pose);
    // The camera is at a view that has just been saved, or gone to.
    if (view && pivot.distanceTo(this.#parts.camera.lens.position) < 1) return undefined;
    return {
      pivot: drag && drag.handle.does !== "move" ? drag.pivot : pivot,
      angles: prop && [prop.yaw, prop.pitch ?? 0, prop.roll ?? 0],
      canLift: pose.props.length + pose.views.length > 0,
      canScale: !view,
      target: view && new Vector3().fromArray(view.target),
    };
  }

  #pivotOf(pose: Pose): Vector3 {
    const [x, z] = middleOf(pose.box);
    const points = [...pose.props.map(({ position }) => position), ...pose.views.map(({ eye }) => eye)];
    const isOne = points.length === 1 && pose.outlines.length === 0;
    const lowest = () => points.reduce((least, [, y = 0]) => Math.min(least, y), Infinity);
    return new Vector3(x, isOne || this.#hangs(pose) ? lowest() : this.#parts.heightAt([x, z]), z);
  }

  /** Whether none of it stands on the ground. */
  #hangs({ props, outlines }: Pose): boolean {
    return outlines.length === 0 && props.every(({ grounded }) => !grounded);
  }

  /** How far the ground under a handle is from the ground under where the pointer has taken it. */
  #overGround({ handle, isLevel }: Drag, across: number, down: number): Vector3 | undefined {
    const [{ camera, pick }, { origin }] = [this.#parts, handle];
    const from = camera.pixelOf(origin, -1);
    const under = (pixel: Pixel) =>
      (isLevel ? undefined : pick(pixel)) ?? camera.pointOnLevel(pixel, origin.y);
    const [start, now] = from ? [under(from), under({ x: from.x + across, y: from.y + down })] : [];
    if (!start || !now) return undefined;
    return handle.does === "aim" ? now.sub(origin) : now.sub(start).setY(0);
  }
}

const isSame = (one: PlacedGizmoHandle, other: PlacedGizmoHandle | undefined) =>
  one.does === other?.does && one.axis === other.axis;
