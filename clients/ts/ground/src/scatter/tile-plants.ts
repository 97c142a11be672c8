import type { ScatterInstance, ScatterKind, ScatterTile } from "@spawnite/client";
import { Box3, Vector3 } from "three";
import type { Frame } from "../frame/frame.ts";
import {
  ModelInstance,
  placementKey,
  SMALL_SCATTER_REACH,
  TREE_REACH,
} from "../models/instances/instance.ts";
import type { InstanceRenderer, Visibility } from "../models/instances/renderer.ts";
import type { Models } from "../models/models.ts";

export type Plant = ModelInstance<ScatterInstance>;

const isSmall = ({ family }: ScatterKind) => family === "bush" || family === "tuft";
const drawDistanceOf = (kind: ScatterKind & { drawDistance?: number | null }) =>
  kind.drawDistance ?? (isSmall(kind) ? SMALL_SCATTER_REACH : TREE_REACH);
/** Whether coarse tiles have it. */
const showsFromAfar = (kind: ScatterKind) => !isSmall(kind) || drawDistanceOf(kind) > 100;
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
  /** Past this many metres, every plant has its last tier. */
  #horizon = 0;
  /** The plants' draw distances, and how many of those the whole tile was last beyond. */
  #drawDistances: number[] = [];
  #distancesPassed = 0;

  /** Keeps each plant that still stands, and gives those that are new to ground already shown. */
  replant(tile: ScatterTile, instances: Iterable<ScatterInstance>, models: Models): Plant[] {
    const before = this.tile;
    const old = new Map(this.plants.map((plant) => [keyOf(plant.placement), plant]));
    const gone = new Set(this.plants);
    const sprouts: Plant[] = [];
    this.plants = Array.from(instances, (instance) => {
      const { kind } = instance;
      const model = models.of(kind.model ? { model: kind.model } : { kind: kind.name });
      const same = before && old.get(keyOf(instance));
      if (same?.model === model && same.drawDistance === drawDistanceOf(kind) && gone.delete(same)) {
        same.moveTo(instance);
        return same;
      }
      const plant = new ModelInstance(model, instance, drawDistanceOf(kind));
      // A coarse tile leaves out the small scatter, which was there all the same.
      if (before && (before.level === 0 || showsFromAfar(kind))) sprouts.push(plant);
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

  arrange(renderer: InstanceRenderer, { eye, frustum, level, viewChanged, uniforms }: Frame): void {
    if (!this.#visibility) this.#measure(renderer, level.smallScatterReach);
    else if (!viewChanged) return;
    const nearest = this.bounds.distanceToPoint(eye);
    let [visibility, passed]: [Visibility, number] = ["unseen", 0];
    if (this.plants.length > 0 && nearest < uniforms.treeReach.value && frustum.intersectsBox(this.bounds)) {
      visibility = nearest > this.#horizon ? "distant" : "unknown";
      for (const distance of this.#drawDistances) if (distance <= nearest) passed++;
    }
    if (visibility === this.#visibility && passed === this.#distancesPassed && visibility !== "unknown")
      return;
    [this.#visibility, this.#distancesPassed] = [visibility, passed];
    for (const plant of this.plants) {
      renderer.arrange(plant, plant.goneBy(level.smallScatterReach) <= nearest ? "unseen" : visibility);
    }
  }

  clear(): void {
    for (const plant of this.plants) plant.batch?.remove(plant);
  }

  #measure(renderer: InstanceRenderer, smallScatterReach: number): void {
    let reach = 0;
    const drawDistances = new Set<number>();
    this.#horizon = 0;
    this.bounds.makeEmpty();
    for (const plant of this.plants) {
      this.bounds.expandByPoint(point.copy(plant.placement));
      reach = Math.max(reach, renderer.reachOf(plant));
      this.#horizon = Math.max(this.#horizon, renderer.lastTierFrom(plant));
      drawDistances.add(plant.goneBy(smallScatterReach));
    }
    this.#drawDistances = [...drawDistances];
    this.bounds.expandByScalar(reach);
  }
}
