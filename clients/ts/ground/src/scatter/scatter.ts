import type { ScatterField, ScatterInstance, ScatterKind, StandingProp } from "@spawnite/client";
import { type Box3, type Group, Matrix4, type Ray } from "three";
import type { Part, PartContext } from "../frame/part.ts";
import type { QualityLevel } from "../frame/quality.ts";
import { Copy, firstHit, standKey } from "../models/copies/copy.ts";
import { Crowd } from "../models/copies/crowd.ts";
import type { Models } from "../models/models.ts";
import { type Plant, Plot } from "./plot.ts";

/** Of the small scatter's reach. Past it, too little of a bush or a tuft is left to aim at. */
const PICKED_WITHIN = 0.9;

/** Draws the store's trees, bushes, rocks and tufts. */
export class Scatter implements Part {
  readonly object: Group;
  readonly #context: PartContext;
  readonly #models: Models;
  readonly #crowd: Crowd;
  /** By their tiles' corners. */
  #plots = new Map<string, Plot>();
  #changed = false;
  /** What the plots were last made and arranged from. */
  #field: ScatterField | undefined;
  #kinds: readonly ScatterKind[] = [];
  #props: readonly StandingProp[] = [];
  #level: QualityLevel | undefined;
  #arrivals = 0;

  constructor(context: PartContext, models: Models) {
    this.#context = context;
    this.#models = models;
    this.#crowd = new Crowd(context.frame, models.finishes);
    this.object = this.#crowd.object;
  }

  follow(): void {
    const { scatter: field, props } = this.#context.store;
    const plots = new Map<string, Plot>();
    const sprouts: Plant[][] = [];
    for (const tile of field.tiles) {
      const corner = `${tile.column} ${tile.row}`;
      const plot = (field === this.#field && this.#plots.get(corner)) || new Plot();
      plots.set(corner, plot);
      if (plot.tile === tile && field.kinds === this.#kinds) continue;
      sprouts.push(plot.replant(tile, field.instances([tile]), this.#models));
    }
    for (const [corner, plot] of this.#plots) if (plots.get(corner) !== plot) plot.clear();
    this.#sprout(sprouts.flat());
    [this.#plots, this.#field, this.#kinds, this.#props] = [plots, field, field.kinds, props];
    this.#changed = true;
  }

  update(): boolean {
    const { frame } = this.#context;
    const outdated = frame.level !== this.#level || this.#models.arrivals !== this.#arrivals;
    if (outdated || this.#changed || frame.viewChanged) {
      for (const plot of this.#plots.values()) {
        if (outdated) plot.unsettle();
        plot.arrange(this.#crowd, frame);
      }
      this.#crowd.flush();
      this.#changed = false;
      this.#level = frame.level;
      this.#arrivals = this.#models.arrivals;
    }
    return this.#crowd.popping;
  }

  /** The first instance that a ray meets, of those drawn. The ground may hide it. */
  pick(ray: Ray): { instance: ScatterInstance; distance: number } | undefined {
    const { eye, level } = this.#context.frame;
    const plants = [...this.#plots.values()]
      .filter(({ bounds }) => ray.intersectsBox(bounds))
      .flatMap(({ plants }) => plants)
      .filter(
        ({ fades, stance }) => !fades || eye.distanceTo(stance) < PICKED_WITHIN * level.smallScatterReach,
      );
    const hit = firstHit(plants, ray);
    return hit && { instance: hit.copy.stance, distance: hit.distance };
  }

  /** An instance's bounds in the world. Undefined while its model loads. */
  boundsOf(instance: ScatterInstance, target: Box3): Box3 | undefined {
    const model = this.#models.of({ kind: instance.kind.name });
    return (
      model.look && target.copy(model.bounds).applyMatrix4(new Copy(model, instance).matrix(new Matrix4()))
    );
  }

  dispose(): void {
    this.#plots.clear();
    this.#crowd.dispose();
  }

  /** One that takes the place of its own prop, as when Make editable is undone, was there all along. */
  #sprout(plants: readonly Plant[]): void {
    if (plants.length === 0) return;
    const stood = new Set(this.#props.map(({ kind, position: [x = 0, , z = 0] }) => standKey(kind, x, z)));
    for (const plant of plants) {
      plant.sprouting = !stood.has(standKey(plant.stance.kind.name, plant.stance.x, plant.stance.z));
    }
  }
}
