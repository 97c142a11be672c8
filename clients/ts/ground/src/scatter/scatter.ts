import type { ScatterField, ScatterInstance, ScatterKind, StandingProp } from "@spawnite/client";
import { type Box3, type Group, Matrix4, type Ray, type WebGLRenderer } from "three";
import type { Part, PartContext } from "../frame/part.ts";
import type { QualityLevel } from "../frame/quality.ts";
import { firstHit, ModelInstance, placementKey } from "../models/instances/instance.ts";
import { InstanceRenderer } from "../models/instances/renderer.ts";
import type { Models } from "../models/models.ts";
import { type Plant, TilePlants } from "./tile-plants.ts";

/** Of a draw distance. Past it, too little of an instance is left to aim at. */
const PICKED_WITHIN = 0.9;
/** Of the trees' reach. Past it, most have gone. */
const PICKED_TREES_WITHIN = 0.8;

/** Draws the store's trees, bushes, rocks and tufts. */
export class Scatter implements Part {
  readonly object: Group;
  readonly #context: PartContext;
  readonly #models: Models;
  readonly #renderer: InstanceRenderer;
  /** By their tiles' corners. */
  #byTile = new Map<string, TilePlants>();
  #changed = false;
  /** What the plants were last made and arranged from. */
  #field: ScatterField | undefined;
  #kinds: readonly ScatterKind[] = [];
  #props: readonly StandingProp[] = [];
  #level: QualityLevel | undefined;
  #arrivals = 0;
  #reach = 0;

  constructor(context: PartContext, models: Models) {
    this.#context = context;
    this.#models = models;
    this.#renderer = new InstanceRenderer(context.frame, models.materials, "scatter");
    this.object = this.#renderer.object;
  }

  follow(): void {
    const { scatter: field, props } = this.#context.store;
    const byTile = new Map<string, TilePlants>();
    const sprouts: Plant[][] = [];
    for (const tile of field.tiles) {
      const corner = `${tile.column} ${tile.row}`;
      const tilePlants = (field === this.#field && this.#byTile.get(corner)) || new TilePlants();
      byTile.set(corner, tilePlants);
      if (tilePlants.tile === tile && field.kinds === this.#kinds) continue;
      sprouts.push(tilePlants.replant(tile, field.instances([tile]), this.#models));
    }
    for (const [corner, tilePlants] of this.#byTile)
      if (byTile.get(corner) !== tilePlants) tilePlants.clear();
    this.#sprout(sprouts.flat());
    [this.#byTile, this.#field, this.#kinds, this.#props] = [byTile, field, field.kinds, props];
    this.#changed = true;
  }

  update(renderer?: WebGLRenderer): boolean {
    const { frame } = this.#context;
    const reach = frame.uniforms.treeReach.value;
    const outdated =
      frame.level !== this.#level || reach !== this.#reach || this.#models.arrivals !== this.#arrivals;
    if (outdated || this.#changed || frame.viewChanged) {
      for (const tilePlants of this.#byTile.values()) {
        if (outdated) tilePlants.invalidate();
        tilePlants.arrange(this.#renderer, frame);
      }
      this.#renderer.flush();
      this.#changed = false;
      this.#level = frame.level;
      this.#reach = reach;
      this.#arrivals = this.#models.arrivals;
    }
    return this.#renderer.update(renderer);
  }

  /** The first instance that a ray meets, of those drawn. The ground may hide it. */
  pick(ray: Ray): { instance: ScatterInstance; distance: number } | undefined {
    const { eye, level, uniforms } = this.#context.frame;
    const plants = [...this.#byTile.values()]
      .filter(({ bounds }) => ray.intersectsBox(bounds))
      .flatMap(({ plants }) => plants)
      .filter(
        (plant) =>
          eye.distanceTo(plant.placement) <
          Math.min(
            PICKED_WITHIN * plant.goneBy(level.smallScatterReach),
            PICKED_TREES_WITHIN * uniforms.treeReach.value,
          ),
      );
    const hit = firstHit(plants, ray);
    return hit && { instance: hit.copy.placement, distance: hit.distance };
  }

  /** An instance's bounds in the world. Undefined while its model loads. */
  boundsOf(instance: ScatterInstance, target: Box3): Box3 | undefined {
    const model = this.#models.of({ kind: instance.kind.name });
    return (
      model.look &&
      target.copy(model.bounds).applyMatrix4(new ModelInstance(model, instance).matrix(new Matrix4()))
    );
  }

  dispose(): void {
    this.#byTile.clear();
    this.#renderer.dispose();
  }

  /** One that takes the place of its own prop, as when Make editable is undone, was there all along. */
  #sprout(plants: readonly Plant[]): void {
    if (plants.length === 0) return;
    const stood = new Set(
      this.#props.map(({ kind, position: [x = 0, , z = 0] }) => placementKey(kind, x, z)),
    );
    for (const plant of plants) {
      plant.sprouting = !stood.has(
        placementKey(plant.placement.kind.name, plant.placement.x, plant.placement.z),
      );
    }
  }
}
