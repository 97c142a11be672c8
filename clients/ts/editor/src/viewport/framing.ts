import { type Bounds, type GroundGrid, nearestWithin } from "@spawnite/client";
import type { Ground } from "@spawnite/ground";
import { MathUtils, Sphere, Vector3 } from "three";
import type { MapCamera, Pose } from "../gestures/map-camera.ts";
import type { Stores } from "../state/stores.ts";
import type { Entity } from "../state/workspace.ts";
import { rectangle } from "../toolkit/mark.ts";
import { boundsOf } from "./entity-bounds.ts";
import type { Stage } from "./stage.ts";

/** Round a thing that is framed, in its own radii and then in metres. */
const ROOM = { times: 1.6, plus: 3 };
/** An area is shown with at least this many cells round its middle. */
const LEAST_CELLS = 8;
/** Along each side of the lattice of points that stands for the ground. */
const PROBES = 17;
const SIDES = ["west", "north", "east", "south"] as const;

/** Takes the camera to the whole map, a saved view, an entity or an area. */
export class Framing {
  readonly #stage: Stage;
  readonly #camera: MapCamera;
  readonly #ground: Ground;
  readonly #stores: Stores;
  #grid: GroundGrid | undefined;
  #outline: Bounds | undefined;
  /** Where the user had the camera, while a resize is being shown. */
  #ownPose: Pose | undefined;

  constructor(stage: Stage, camera: MapCamera, ground: Ground, stores: Stores) {
    this.#stage = stage;
    this.#camera = camera;
    this.#ground = ground;
    this.#stores = stores;
  }

  /** A map opens on its view named `overview`, or else whole. A resize leaves the camera be, unless that loses it. */
  followGrid(): void {
    const { grid } = this.#ground.store;
    if (!grid || grid === this.#grid) return;
    const isFirst = this.#grid === undefined;
    this.#camera.map = this.#grid = grid;
    const overview = this.#stores.status.getState().views.find(({ name }) => name === "overview");
    if (isFirst) this.#camera.jumpTo(overview ?? this.#wholeMap());
    else if (this.#camera.isLost) this.map();
  }

  /** Shows the map and the edges that a resize would give it from above, where no hill hides one, and then goes back. */
  followOutline(): void {
    const { resizedTo: outline, form } = this.#stores.workspace.getState();
    const camera = this.#camera;
    const isNew = outline && outline !== this.#outline;
    this.#outline = outline;
    if (isNew && (this.#ownPose || SIDES.some((side) => outline[side] !== camera.map[side]))) {
      this.#ownPose ??= camera.pose;
      const points = [camera.map, outline].flatMap((bounds) => this.#pointsOver(bounds));
      this.view(camera.fitting(points, "overhead"));
    } else if (this.#ownPose && form !== "resize") {
      this.view(this.#ownPose);
      this.#ownPose = undefined;
      if (camera.isLost) this.map();
    }
  }

  map(): void {
    this.view(this.#wholeMap());
  }

  view(pose: Pose): void {
    if (this.#stage.graphics.reducedMotion) this.#camera.jumpTo(pose);
    else this.#camera.glideTo(pose);
    this.#stage.redraw();
  }

  /** The whole map, if there is no such entity. */
  entity(entity: Entity | undefined): void {
    const ball =
      entity &&
      boundsOf(entity, this.#ground, this.#stores.status.getState())?.getBoundingSphere(new Sphere());
    if (ball) this.#ball(ball.center, ball.radius);
    else this.map();
  }

  /** Metres from its west side to its east, as it is drawn. */
  widthOf(entity: Entity | undefined): number {
    const box = entity && boundsOf(entity, this.#ground, this.#stores.status.getState());
    return box?.getSize(new Vector3()).x ?? 0;
  }

  area(corners: number[][]): void {
    const { centre, halfSize } = rectangle(corners);
    const [x = 0, z = 0] = centre;
    const radius = Math.max(Math.hypot(...halfSize), LEAST_CELLS * this.#camera.map.cell);
    this.#ball(new Vector3(x, this.#ground.store.heightAt(x, z) ?? 0, z), radius);
  }

  #ball(centre: Vector3, radius: number): void {
    this.view(this.#camera.framing(centre, radius * ROOM.times + ROOM.plus));
  }

  #wholeMap(): Pose {
    return this.#camera.fitting(this.#pointsOver(this.#camera.map));
  }

  /** Off the map they are as high as its edge. */
  #pointsOver({ west, north, east, south }: Bounds): Vector3[] {
    const { store } = this.#ground;
    return Array.from({ length: PROBES ** 2 }, (_, at) => {
      const x = MathUtils.lerp(west, east, (at % PROBES) / (PROBES - 1));
      const z = MathUtils.lerp(north, south, Math.floor(at / PROBES) / (PROBES - 1));
      const height = store.heightAt(...nearestWithin(this.#camera.map, x, z));
      return new Vector3(x, Math.max(height ?? store.sea, store.sea), z);
    });
  }
}
