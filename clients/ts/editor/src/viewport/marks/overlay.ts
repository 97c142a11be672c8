import type { Ground } from "@spawnite/ground";
import { Box3, Box3Helper, Group, LineBasicMaterial, Vector3 } from "three";
import { shallow } from "zustand/vanilla/shallow";
import type { MapCamera } from "../../gestures/map-camera.ts";
import { levels } from "../../state/brush.ts";
import type { Label } from "../../state/sight.ts";
import type { Stores } from "../../state/stores.ts";
import { boundsOf } from "../entity-bounds.ts";
import { ACCENT } from "./colours.ts";
import { companyMarks, type LabelledMark } from "./company-marks.ts";
import { CourseLine } from "./course-line.ts";
import { DrapedMarks } from "./draped-marks.ts";
import { handMarks, outlineOf, type Pointing } from "./hand-marks.ts";
import { LevelPlane } from "./level-plane.ts";
import { circle, type Mark } from "./mark.ts";

/** The share of the view, at each edge, that leaves a label no room. */
const LABEL_MARGIN = 0.05;

/** All that the editor draws over the ground. */
export class Overlay {
  readonly object = new Group();
  readonly #stores: Stores;
  readonly #ground: Ground;
  readonly #camera: MapCamera;
  readonly #marks: DrapedMarks;
  readonly #levelPlane = new LevelPlane();
  readonly #line = new CourseLine();
  readonly #box = new Box3Helper(new Box3());

  constructor(stores: Stores, ground: Ground, camera: MapCamera) {
    this.#stores = stores;
    this.#ground = ground;
    this.#camera = camera;
    this.#marks = new DrapedMarks(ground.drape);
    this.#box.material = new LineBasicMaterial({ depthTest: false, transparent: true, toneMapped: false });
    this.#box.renderOrder = 15;
    this.object.add(this.#marks.object, this.#levelPlane.mesh, this.#line.object, this.#box);
  }

  /** `strokeLevel` is what the stroke under way levels to. Gives all that it shows. */
  update(pointing: Pointing, strokeLevel: number | undefined, pixelRatio: number): object {
    const { store } = this.#ground;
    const [brush, status] = [this.#stores.brush.getState(), this.#stores.status.getState()];
    const company = companyMarks(status, this.#stores.workspace.getState().highlights, store.grid?.cell ?? 1);
    const marks = [...company, ...this.#showSelection(), ...handMarks(brush, pointing, status)];
    this.#marks.show(marks, pixelRatio);
    this.#line.show(pointing.line, pointing.picked, outlineOf(brush), store);
    this.#pinLabels(company);
    this.#pinRequests();

    const { spot } = pointing;
    const lakeLevel = brush.tool === "lake" && !brush.clear ? brush.lakeLevel : undefined;
    const level = levels(brush)
      ? (strokeLevel ?? brush.level ?? (spot && store.heightAt(...spot)))
      : lakeLevel;
    this.#levelPlane.show(level, store.grid);
    return [marks, level, pointing.line, pointing.picked, outlineOf(brush)];
  }

  dispose(): void {
    for (const part of [this.#marks, this.#levelPlane, this.#line, this.#box]) part.dispose();
  }

  #showSelection(): Mark[] {
    const { selection } = this.#stores.workspace.getState();
    const bounds = selection && boundsOf(selection, this.#ground);
    this.#box.visible = bounds !== undefined && selection?.is === "prop";
    if (!bounds) return [];
    this.#box.box.copy(bounds);
    const [{ x, z }, size] = [bounds.getCenter(new Vector3()), bounds.getSize(new Vector3())];
    return [{ ...circle([x, z], Math.hypot(size.x, size.z) / 2), outline: ACCENT }];
  }

  #pinLabels(marks: LabelledMark[]): void {
    const { sight } = this.#stores;
    const labels = marks.flatMap((mark): Label[] => {
      const pixel = this.#anchorOf(mark);
      return pixel ? [{ ...mark.label, x: Math.round(pixel.x), y: Math.round(pixel.y) }] : [];
    });
    if (!areSame(labels, sight.getState().labels)) sight.setState({ labels });
  }

  #pinRequests(): void {
    const { sight, status } = this.#stores;
    const { requests, map } = status.getState();
    const pins = requests.flatMap(({ id, map: own, at: [x = 0, z = 0] }) => {
      const y = own === map ? this.#ground.store.heightAt(x, z) : undefined;
      const pixel = y !== undefined && this.#camera.pixelOf(new Vector3(x, y, z), 0);
      return pixel ? [{ id, x: Math.round(pixel.x), y: Math.round(pixel.y) }] : [];
    });
    if (!areSame(pins, sight.getState().pins)) sight.setState({ pins });
  }

  /** A commit's name goes over its outline and an overlap's under, so that they hide neither it nor each other. */
  #anchorOf({ centre: [x = 0, z = 0], halfSize: [across = 0, along = 0], label }: LabelledMark) {
    const pixelAt = (east: number, south: number, margin = 0) => {
      const point = new Vector3(x + east * across, 0, z + south * along);
      return this.#camera.pixelOf(point.setY(this.#ground.store.heightAt(point.x, point.z) ?? 0), margin);
    };
    const middle = pixelAt(0, 0);
    if (!middle || label.is === "peer") return middle;
    const corners = [-1, 1].flatMap((east) => [-1, 1].map((south) => pixelAt(east, south, LABEL_MARGIN)));
    const rows = corners.map((corner) => (corner ?? middle).y);
    return { x: middle.x, y: (label.is === "commit" ? Math.min : Math.max)(middle.y, ...rows) };
  }
}

function areSame<Item>(ours: Item[], theirs: Item[]): boolean {
  return ours.length === theirs.length && ours.every((item, at) => shallow(item, theirs[at]));
}
