import { Group, Sphere } from "three";
import type { Frame } from "../../frame/frame.ts";
import type { Tier } from "../model.ts";
import { Batch } from "./batch.ts";
import type { Copy } from "./copy.ts";
import type { Finishes } from "./finishes.ts";

/** As in pop.glsl. */
const GROW_SECONDS = 0.4;
const LONGEST_HOLD_SECONDS = 0.1;
/** How far a shadow may fall, in heights of what casts it: enough for a sun 22° up. */
const SHADOW_LENGTH = 2.5;

/** What is known already of a copy: it is out of sight, it is past the last tier's start, or nothing. */
export type Sight = "unseen" | "distant" | "unknown";

const sphere = new Sphere();

/** Draws copies of models, each in the tier that its distance calls for, and leaves out those not seen. */
export class Crowd {
  readonly object = new Group();
  readonly #frame: Frame;
  readonly #finishes: Finishes;
  readonly #batches = new Map<Tier, Batch>();
  #grownAt = -Infinity;

  constructor(frame: Frame, finishes: Finishes) {
    this.#frame = frame;
    this.#finishes = finishes;
  }

  get popping(): boolean {
    return this.#frame.uniforms.wallTime.value < this.#grownAt;
  }

  /** How far from its origin a copy may show, with its shadow. */
  reachOf({ model, stance }: Copy): number {
    const casts = this.#frame.level.shadowTexels > 0 && model.look?.tiers[0]?.castsShadow;
    return (model.radius + (casts ? SHADOW_LENGTH * Math.max(model.bounds.max.y, 0) : 0)) * stance.scale;
  }

  arrange(copy: Copy, sight: Sight): void {
    const tiers = copy.model.look?.tiers;
    if (!tiers) return;
    const tier = this.#tierOf(copy, tiers, sight);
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

  #tierOf(copy: Copy, tiers: readonly Tier[], sight: Sight): Tier | undefined {
    if (sight !== "unknown") return sight === "distant" && !copy.fades ? tiers.at(-1) : undefined;
    const { eye, frustum, level } = this.#frame;
    const { x, y, z, scale } = copy.stance;
    const reaches = sphere.center.set(x, y, z).distanceTo(eye) / level.smallScatterReach;
    if (copy.fades && reaches >= 1) return undefined;
    sphere.radius = this.reachOf(copy);
    if (!frustum.intersectsSphere(sphere)) return undefined;
    for (const tier of tiers) if (reaches < tier.until * scale) return tier;
    return undefined;
  }

  #sprout(copy: Copy, seen: boolean): void {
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
    const batch = new Batch(tier, this.#finishes);
    this.#batches.set(tier, batch);
    this.object.add(batch.object);
    return batch;
  }
}
