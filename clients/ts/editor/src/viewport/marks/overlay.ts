import { nearestWithin } from "@spawnite/client";
import type { Ground } from "@spawnite/ground";
import { Box3, Group, Vector3 } from "three";
import { shallow } from "zustand/vanilla/shallow";
import type { PlacedHandle, ShownFeature } from "../../gestures/features/feature-gesture.ts";
import type { MapCamera } from "../../gestures/map-camera.ts";
import type { Pose } from "../../gestures/selection/outcome.ts";
import { shapesOf } from "../../state/entries.ts";
import { showsOutlines } from "../../state/outlines.ts";
import { selectedIn } from "../../state/selection.ts";
import type { Stores } from "../../state/stores.ts";
import type { Label, ScreenMarks } from "../../state/view-info.ts";
import { ACCENT } from "../../toolkit/colours.ts";
import { circle, type Mark } from "../../toolkit/mark.ts";
import type { Toolbox } from "../../toolkit/toolbox.ts";
import { collaboratorMarks, type LabelledMark } from "./collaborator-marks.ts";
import { CourseLine } from "./course-line.ts";
import { DrapedMarks } from "./draped-marks.ts";
import { handMarks, type Pointing } from "./hand-marks.ts";
import { HandleMarks, nameOf } from "./handle-marks.ts";
import { LevelPlane } from "./level-plane.ts";
import { nameLabels } from "./name-labels.ts";
import { type Outlined, OutlineMarks } from "./outline-marks.ts";
import { RequirementMarks } from "./requirement-marks.ts";
import { resizeOutlines, resizeStrips } from "./resize-marks.ts";
import { SelectionBoxes } from "./selection-boxes.ts";

/** The share of the view, at each edge, that leaves a label no room. */
const LABEL_MARGIN = 0.05;

const NONE: readonly never[] = [];

/** The selection, as the gestures have it. */
export interface ShownSelection {
  feature: ShownFeature;
  pose: Pose | undefined;
  /** The props that are drawn ahead of the daemon. */
  ahead: unknown;
  screenMarks: ScreenMarks;
}

/** All that the editor draws over the ground. */
export class Overlay {
  readonly object = new Group();
  readonly #stores: Stores;
  readonly #toolbox: Toolbox;
  readonly #ground: Ground;
  readonly #camera: MapCamera;
  readonly #marks: DrapedMarks;
  readonly #levelPlane = new LevelPlane();
  readonly #line = new CourseLine();
  readonly #handles = new HandleMarks();
  readonly #boxes = new SelectionBoxes();
  readonly #outlines: OutlineMarks;
  readonly #requirements: RequirementMarks;

  constructor(stores: Stores, toolbox: Toolbox, ground: Ground, camera: MapCamera) {
    this.#stores = stores;
    this.#toolbox = toolbox;
    this.#ground = ground;
    this.#camera = camera;
    this.#marks = new DrapedMarks(ground.drape);
    this.#outlines = new OutlineMarks(ground.store);
    this.#requirements = new RequirementMarks(ground.store);
    this.object.add(
      this.#marks.object,
      this.#levelPlane.mesh,
      this.#line.object,
      this.#handles.object,
      this.#boxes.mesh,
      this.#outlines.object,
      this.#requirements.object,
    );
  }

  /** Gives all that it shows. */
  update(pointing: Pointing, selection: ShownSelection, pixelRatio: number): object {
    const { feature, pose, ahead, screenMarks } = selection;
    const { store } = this.#ground;
    const { status, workspace, viewInfo } = this.#stores;
    const collaborators = collaboratorMarks(
      status.getState(),
      workspace.getState().highlights,
      store.grid?.cell ?? 1,
    );
    const hand = handMarks(this.#toolbox.held, pointing, this.#stores, store);
    const { formOutline, form } = workspace.getState();
    const strips =
      formOutline && form === "resize" && store.grid ? resizeStrips(store.grid, formOutline) : [];
    const outlines = formOutline && store.grid ? resizeOutlines(store.grid, formOutline) : [];
    const marks = [...collaborators, ...strips, ...outlines, ...this.#instanceMarks(), ...hand.marks];
    this.#marks.show(marks, pixelRatio);
    this.#line.show(hand.line, hand.curve, hand.picked, hand.outline, store);
    this.#handles.show(feature, hand.outline);
    this.#levelPlane.show(hand.level, store.grid, this.#camera.lens.position);
    const outlined = this.#outlined(selection);
    this.#outlines.show(outlined, this.#camera);
    this.#requirements.show(this.#stores);
    this.#boxes.show(pose?.props ?? NONE, this.#ground, ahead);
    const markers = showsOutlines(this.#stores) ? status.getState().props : NONE;
    this.#pinLabels([...collaborators, ...strips], feature.handles, [
      ...nameLabels(outlined, markers, store, this.#camera),
      ...this.#requirements.labels(this.#camera),
    ]);
    if (JSON.stringify(screenMarks) !== JSON.stringify(viewInfo.getState().screenMarks))
      viewInfo.setState({ screenMarks });
    this.#pinRequests();
    const versions = [this.#outlines.version, this.#requirements.version, this.#boxes.version];
    return [hand, marks, feature, outlined.views, pose?.views, versions];
  }

  dispose(): void {
    for (const part of [
      this.#marks,
      this.#levelPlane,
      this.#line,
      this.#handles,
      this.#boxes,
      this.#outlines,
      this.#requirements,
    ])
      part.dispose();
  }

  /** A shape that has handles has its outline drawn with them. */
  #outlined({ feature, pose }: ShownSelection): Outlined {
    const [status, shows] = [this.#stores.status.getState(), showsOutlines(this.#stores)];
    return {
      shapes: shows ? shapesOf(status) : NONE,
      views: shows ? status.views : NONE,
      keys: selectedIn(status, this.#stores.workspace.getState().selection).keys,
      selected: feature.outline.length > 0 ? undefined : pose,
    };
  }

  #instanceMarks(): Mark[] {
    const { selection } = this.#stores.workspace.getState();
    const bounds =
      selection?.is === "instance" && this.#ground.scatter.boundsOf(selection.instance, new Box3());
    if (!bounds) return [];
    const [{ x, z }, size] = [bounds.getCenter(new Vector3()), bounds.getSize(new Vector3())];
    return [{ ...circle([x, z], Math.hypot(size.x, size.z) / 2), outline: ACCENT }];
  }

  #pinLabels(marks: LabelledMark[], handles: PlacedHandle[], names: Label[]): void {
    const { viewInfo } = this.#stores;
    const labels = marks.flatMap((mark): Label[] => {
      const pixel = this.#anchorOf(mark);
      return pixel ? [{ ...mark.label, x: Math.round(pixel.x), y: Math.round(pixel.y) }] : [];
    });
    labels.unshift(...names);
    for (const handle of handles) {
      const [text, pixel] = [nameOf(handle), this.#camera.pixelOf(handle.position)];
      if (text && pixel)
        labels.push({
          id: `handle ${text}`,
          is: "handle",
          text,
          x: Math.round(pixel.x),
          y: Math.round(pixel.y),
        });
    }
    if (!areSame(labels, viewInfo.getState().labels)) viewInfo.setState({ labels });
  }

  #pinRequests(): void {
    const { viewInfo, status } = this.#stores;
    const { requests, map } = status.getState();
    const pins = requests.flatMap(({ id, map: own, at: [x = 0, z = 0] }) => {
      const y = own === map ? this.#ground.store.heightAt(x, z) : undefined;
      const pixel = y !== undefined && this.#camera.pixelOf(new Vector3(x, y, z), 0);
      return pixel ? [{ id, x: Math.round(pixel.x), y: Math.round(pixel.y) }] : [];
    });
    if (!areSame(pins, viewInfo.getState().pins)) viewInfo.setState({ pins });
  }

  /** A commit's name goes over its outline and an overlap's under, so that they hide neither it nor each other. */
  #anchorOf({ centre: [x = 0, z = 0], halfSize: [across = 0, along = 0], label }: LabelledMark) {
    const pixelAt = (east: number, south: number, margin = 0) => {
      const point = new Vector3(x + east * across, 0, z + south * along);
      const height = this.#ground.store.heightAt(...nearestWithin(this.#camera.map, point.x, point.z));
      return this.#camera.pixelOf(point.setY(height ?? 0), margin);
    };
    const middle = pixelAt(0, 0);
    if (!middle || (label.is !== "commit" && label.is !== "conflict")) return middle;
    const corners = [-1, 1].flatMap((east) => [-1, 1].map((south) => pixelAt(east, south, LABEL_MARGIN)));
    const rows = corners.map((corner) => (corner ?? middle).y);
    return { x: middle.x, y: (label.is === "commit" ? Math.min : Math.max)(middle.y, ...rows) };
  }
}

function areSame<Item>(ours: Item[], theirs: Item[]): boolean {
  return ours.length === theirs.length && ours.every((item, at) => shallow(item, theirs[at]));
}
