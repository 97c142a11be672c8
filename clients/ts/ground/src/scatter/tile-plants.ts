import type { ScatterInstance, ScatterKind, ScatterTile } from "@spawnite/client";
import { Box3, Vector3 } from "three";
import type { Frame } from "../frame/frame.ts";
import { ModelInstance, placementKey } from "../models/instances/instance.ts";
import type { InstanceRenderer, Visibility } from "../models/instances/renderer.ts";
import { HORIZON } from "../models/model.ts";
import type { Models } from "../models/models.ts";

export type Plant = ModelInstance<ScatterInstance>;

const isSmall = ({ family }: ScatterKind) => family === "bush" || family === "tuft";
const keyOf = ({ kind, x, z }: ScatterInstance) => placementKey(kind.name, x, z);
const point = new Vector3();

/** What stands on one tile's ground. It outlives the tiles, so it can tell what is really new. */
export class TilePlants {
  tile: ScatterTile | undefined;
  plants: Plant[] = [];
  /** Holds every plant and its shadow, as of the last `arrange`. */
  readonly bounds = new Box3();
  /** Undefined while it has changes that are not yet arranged. */
  #visibility: Visibility | undefined;

  /** Keeps each plant that still stands, and gives those that are new to ground already shown. */
  replant(tile: ScatterTile, instances: Iterable<ScatterInstance>, models: Models): Plant[] {
    const before = this.tile;
    const old = new Map(this.plants.map((plant) => [keyOf(plant.placement), plant]));
    const gone = new Set(this.plants);
    const sprouts: Plant[] = [];
    this.plants = Array.from(instances, (instance) => {
      const { kind } = instance;
      const [model, small] = [
        models.of(kind.model ? { model: kind.model } : { kind: kind.name }),
        isSmall(kind),
      ];
      const same = before && old.get(keyOf(instance));
      if (same?.model === model && same.fades === small && gone.delete(same)) {
        same.moveTo(instance);
        return same;
      }
      const plant = new ModelInstance(model, instance, small);
      // A coarse tile leaves out the small scatter, which was there all the same.
      if (before && (before.level === 0 || !small)) sprouts.push(plant);
      return plant;
    });
    for (const plant of gone) plant.batch?.remove(plant);
    this.tile = tile;
    this.invalidate();
    return sprouts;
  }

  /** Has the next `arrange` look at every plant. */
  invalidate(): void {
    this.#visibility = undefined;
  }

  arrange(renderer: InstanceRenderer, { eye, frustum, level, viewChanged }: Frame): void {
    if (!this.#visibility) this.#measure(renderer);
    else if (!viewChanged) return;
    let visibility: Visibility = "unseen";
    if (this.plants.length > 0 && frustum.intersectsBox(this.bounds)) {
      visibility =
        this.bounds.distanceToPoint(eye) > HORIZON * level.smallScatterReach ? "distant" : "unknown";
    }
    if (visibility === this.#visibility && visibility !== "unknown") return;
    this.#visibility = visibility;
    for (const plant of this.plants) renderer.arrange(plant, visibility);
  }

  clear(): void {
    for (const plant of this.plants) plant.batch?.remove(plant);
  }

  #measure(renderer: InstanceRenderer): void {
    let reach = 0;
    this.bounds.makeEmpty();
    for (const plant of this.plants) {
      this.bounds.expandByPoint(point.copy(plant.placement));
      reach = Math.max(reach, renderer.reachOf(plant));
    }
    this.bounds.expandByScalar(reach);
  }
}
