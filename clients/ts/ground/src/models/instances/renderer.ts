import { Group, Sphere } from "three";
import type { Frame } from "../../frame/frame.ts";
import type { Tier } from "../model.ts";
import { Batch } from "./batch.ts";
import type { ModelInstance } from "./instance.ts";
import type { InstancedMaterials } from "./materials.ts";

/** As in pop.glsl. */
const GROW_SECONDS = 0.4;
const LONGEST_HOLD_SECONDS = 0.1;
/** How far a shadow may fall, in heights of what casts it: enough for a sun 22° up. */
const SHADOW_LENGTH = 2.5;

/** What is known already of a copy: it is out of sight, it is past the last tier's start, or nothing. */
export type Visibility = "unseen" | "distant" | "unknown";

const sphere = new Sphere();

/** Draws copies of models, each in the tier that its distance calls for, and leaves out those not seen. */
export class InstanceRenderer {
  readonly object = new Group();
  readonly #frame: Frame;
  readonly #materials: InstancedMaterials;
  readonly #batches = new Map<Tier, Batch>();
  #grownAt = -Infinity;

  constructor(frame: Frame, materials: InstancedMaterials) {
    this.#frame = frame;
    this.#materials = materials;
  }

  get popping(): boolean {
    return this.#frame.uniforms.wallTime.value < this.#grownAt;
  }

  /** How far from its origin a copy may show, with its shadow. */
  reachOf({ model, placement }: ModelInstance): number {
    const casts = this.#frame.level.shadowTexels > 0 && model.look?.tiers[0]?.castsShadow;
    return (model.radius + (casts ? SHADOW_LENGTH * Math.max(model.bounds.max.y, 0) : 0)) * placement.scale;
  }

  arrange(copy: ModelInstance, visibility: Visibility): void {
    const tiers = copy.model.look?.tiers;
    if (!tiers) return;
    const tier = this.#tierOf(copy, tiers, visibility);
    if (copy.sprouting) this.#sprout(copy, tier !== undefined);
    const batch = tier && this.#batchOf(tier);
    if (batch === copy.batch) return;
    copy.batch?.remove(copy);
    batch?.add(copy);
  }

  /** Call it after arranging, moving or removing copies. */
  flush(): void {
    for (const batch of this.#batches.values()) batch.flush();
  }

  dispose(): void {
    for (const batch of this.#batches.values()) batch.dispose();
    this.#batches.clear();
    this.object.clear();
  }

  #tierOf(copy: ModelInstance, tiers: readonly Tier[], visibility: Visibility): Tier | undefined {
    if (visibility !== "unknown") return visibility === "distant" && !copy.fades ? tiers.at(-1) : undefined;
    const { eye, frustum, level } = this.#frame;
    const { x, y, z, scale } = copy.placement;
    const reaches = sphere.center.set(x, y, z).distanceTo(eye) / level.smallScatterReach;
    if (copy.fades && reaches >= 1) return undefined;
    sphere.radius = this.reachOf(copy);
    if (!frustum.intersectsSphere(sphere)) return undefined;
    for (const tier of tiers) if (reaches < tier.until * scale) return tier;
    return undefined;
  }

  #sprout(copy: ModelInstance, seen: boolean): void {
    copy.sprouting = false;
    if (!seen || this.#frame.reducedMotion) return;
    // A thing alone is not held back: the hold is for a patch to ripple in.
    const hold = this.popping ? ((copy.seed * 4096) % 1) * LONGEST_HOLD_SECONDS : 0;
    copy.born = this.#frame.uniforms.wallTime.value + hold;
    this.#grownAt = Math.max(this.#grownAt, copy.born + GROW_SECONDS);
  }

  #batchOf(tier: Tier): Batch {
    const known = this.#batches.get(tier);
    if (known) return known;
    const batch = new Batch(tier, this.#materials);
    this.#batches.set(tier, batch);
    this.object.add(batch.object);
    return batch;
  }
}
