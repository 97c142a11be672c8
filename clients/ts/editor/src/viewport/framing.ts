import type { Ground } from "@spawnite/ground";
import { Sphere, Vector3 } from "three";
import type { MapCamera, Pose } from "../gestures/map-camera.ts";
import type { Stores } from "../state/stores.ts";
import type { Entity } from "../state/workspace.ts";
import { rectangle } from "../toolkit/mark.ts";
import { boundsOf } from "./entity-bounds.ts";
import type { Stage } from "./stage.ts";

/** Round a thing that is framed, in its own radii and then in metres. */
const ROOM = { times: 1.6, plus: 3 };

/** Takes the camera to the whole map, a saved view, an entity or an area. */
export class Framing {
  readonly #stage: Stage;
  readonly #camera: MapCamera;
  readonly #ground: Ground;
  readonly #stores: Stores;

  constructor(stage: Stage, camera: MapCamera, ground: Ground, stores: Stores) {
    this.#stage = stage;
    this.#camera = camera;
    this.#ground = ground;
    this.#stores = stores;
  }

  /** A map opens on its view named `overview`, or else whole. */
  open(): void {
    const overview = this.#stores.status.getState().views.find(({ name }) => name === "overview");
    this.#camera.mapSize = this.#ground.store.grid?.size ?? this.#camera.mapSize;
    this.#camera.jumpTo(overview ?? this.#wholeMap());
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
    const ball = entity && boundsOf(entity, this.#ground)?.getBoundingSphere(new Sphere());
    if (ball) this.#ball(ball.center, ball.radius);
    else this.map();
  }

  area(corners: number[][]): void {
    const { centre, halfSize } = rectangle(corners);
    const [x = 0, z = 0] = centre;
    this.#ball(new Vector3(x, this.#ground.store.heightAt(x, z) ?? 0, z), Math.hypot(...halfSize));
  }

  #ball(centre: Vector3, radius: number): void {
    this.view(this.#camera.framing(centre, radius * ROOM.times + ROOM.plus, "present"));
  }

  #wholeMap(): Pose {
    const { lowest, highest, sea } = this.#ground.store;
    const size = this.#camera.mapSize;
    const centre = new Vector3(0, Math.max((lowest * 2 + highest) / 3, sea), size * 0.06);
    // An imported survey may be taller than it is wide.
    return this.#camera.framing(centre, Math.max(size * 0.62, (highest - lowest) * 0.8), "south");
  }
}
