import {
  type Bounds,
  type GroundGrid,
  haveSameItems,
  nearestWithin,
  type Spot,
  WHOLE_CELLS,
} from "@spawnite/client";
import type { Ground } from "@spawnite/ground";
import { MathUtils, Sphere, Vector3 } from "three";
import type { MapCamera, Pose } from "../gestures/map-camera.ts";
import type { Entry } from "../state/entries.ts";
import type { Place } from "../state/places.ts";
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
/** Going to a spot brings a far eye in to this many cells from it. */
const ARRIVAL_CELLS = 400;
const SIDES = ["west", "north", "east", "south"] as const;

/** Takes the camera to the whole map, a saved view, a spot, an entity or an area. */
export class Framing {
  readonly #stage: Stage;
  readonly #camera: MapCamera;
  readonly #ground: Ground;
  readonly #stores: Stores;
  #grid: GroundGrid | undefined;
  #outline: Bounds | undefined;
  /** Where the user had the camera, while a resize is being shown. */
  #ownPose: Pose | undefined;
  /** The spot last gone to. Its height was judged from coarse ground, so the camera follows it until moved. */
  #arrival: Spot | undefined;
  #sheets: readonly object[] = [];

  constructor(stage: Stage, camera: MapCamera, ground: Ground, stores: Stores) {
    this.#stage = stage;
    this.#camera = camera;
    this.#ground = ground;
    this.#stores = stores;
  }

  /** A map opens on its view named `overview`, or else whole. A resize leaves the camera be, unless that loses it. */
  followGrid(): void {
    const { grid } = this.#ground.store;
    if (grid && grid.cells > WHOLE_CELLS) this.#followDetail();
    if (!grid || grid === this.#grid) return;
    const isFirst = this.#grid === undefined;
    this.#camera.map = this.#grid = grid;
    const overview = this.#stores.status.getState().views.find(({ name }) => name === "overview");
    if (isFirst) this.#camera.jumpTo(overview ?? this.#wholeMap());
    else if (this.#camera.isLost) this.map();
  }

  /** Shows the map and a form's outline from above, where no hill hides one, and then goes back. */
  followOutline(): void {
    const { formOutline: outline, form } = this.#stores.workspace.getState();
    const camera = this.#camera;
    const isNew = outline && outline !== this.#outline;
    this.#outline = outline;
    if (isNew && (this.#ownPose || SIDES.some((side) => outline[side] !== camera.map[side]))) {
      this.#ownPose ??= camera.pose;
      const points = [camera.map, outline].flatMap((bounds) => this.#pointsOver(bounds));
      this.view(camera.fitting(points, "overhead"));
    } else if (this.#ownPose && form === undefined) {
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

  /** Looks at a spot from the present side. From further off than one can work, it comes in too. */
  spot([x, z]: Spot): void {
    const camera = this.#camera;
    const { eye, target } = camera.destination;
    const distance = new Vector3().fromArray(eye).distanceTo(new Vector3().fromArray(target));
    const isFar = distance > camera.map.size / 4;
    const point = new Vector3(x, this.#floorAt([x, z]), z);
    const pose = camera.lookingAt(
      point,
      isFar ? Math.min(distance, ARRIVAL_CELLS * camera.map.cell) : distance,
    );
    this.#arrival = [x, z];
    // A glide would cross ground that has not come, and a drag on the minimap would never catch up.
    camera.jumpTo(pose);
    this.#stage.redraw();
  }

  place(place: Place): void {
    if ("spot" in place) this.spot(place.spot);
    else if (place.entry.is === "view") this.view(place.entry.view);
    else this.#entry(place.entry);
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

  /** With no spots, it stays where it is. */
  spots(spots: readonly (readonly number[])[]): void {
    if (spots.length === 0) return;
    const points = spots.map(([x = 0, z = 0]) => {
      const spot = nearestWithin(this.#camera.map, x, z);
      return new Vector3(spot[0], this.#floorAt(spot), spot[1]);
    });
    const { center, radius } = new Sphere().setFromPoints(points);
    this.view(this.#camera.framing(center, radius + LEAST_CELLS * this.#camera.map.cell));
  }

  /** A prop whose model is still loading has no bounds yet, but has a place. */
  #entry(entry: Entry): void {
    const item = { is: entry.is, name: entry.name };
    const isLoading = !boundsOf(item, this.#ground, this.#stores.status.getState());
    if (isLoading && entry.is === "prop")
      this.#ball(new Vector3().fromArray(entry.prop.position), LEAST_CELLS);
    else this.entity(item);
    const [x = 0, , z = 0] = this.#camera.destination.target;
    this.#arrival = entry.is === "prop" || entry.is === "group" ? undefined : [x, z];
  }

  /** Ground that comes in finer may lie well over or under the coarse. */
  #followDetail(): void {
    const [x = 0, y = 0, z = 0] = this.#camera.destination.target;
    const [toX, toZ] = this.#arrival ?? [Infinity, Infinity];
    const { sheets } = this.#ground.store;
    const isFiner = !haveSameItems(sheets, this.#sheets);
    this.#sheets = sheets;
    if (!isFiner) return;
    if (Math.hypot(x - toX, z - toZ) < 1e-3) this.#camera.lift(this.#floorAt([x, z]) - y);
    else this.#arrival = undefined;
    this.#camera.keepClear();
  }

  #floorAt(spot: Spot): number {
    const { store } = this.#ground;
    return Math.max(store.heightAt(...spot) ?? store.sea, store.sea);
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
