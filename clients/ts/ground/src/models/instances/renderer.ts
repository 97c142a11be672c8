import { Group, Sphere, type WebGLRenderer } from "three";
import type { Frame } from "../../frame/frame.ts";
import type { Impostor, Model, Tier } from "../model.ts";
import { AnimatedCopies } from "./animated.ts";
import { Batch } from "./batch.ts";
import type { CopyBatch, ModelInstance } from "./instance.ts";
import type { InstancedMaterials } from "./materials.ts";

/** As in pop.glsl. */
const GROW_SECONDS = 0.4;
const LONGEST_HOLD_SECONDS = 0.1;
/** How far a shadow may fall, in heights of what casts it: enough for a sun 22° up. */
const SHADOW_LENGTH = 2.5;
/** Each copy that plays its animation has draw calls of its own, so only the nearest do. */
const MOST_ANIMATED = 48;

/** What is known already of a copy: it is out of sight, it is past the last tier's start, or nothing. */
export type Visibility = "unseen" | "distant" | "unknown";

const sphere = new Sphere();

/** Draws copies of models, each in the tier that its distance calls for, and leaves out those not seen. */
export class InstanceRenderer {
  readonly object = new Group();
  /** The batches, which count from the view's origin. */
  readonly #standing = new Group();
  readonly #frame: Frame;
  readonly #materials: InstancedMaterials;
  readonly #drawsProps: boolean;
  readonly #batches = new Map<Tier, { batch: Batch; model: Model }>();
  readonly #animated = new AnimatedCopies();
  /** The props in sight that have an animation, each with its tier for when it does not play. */
  readonly #animatable = new Map<ModelInstance, Tier>();
  /** Those of the batches that have copies. */
  #impostors: Impostor[] = [];
  #grownAt = -Infinity;

  constructor(frame: Frame, materials: InstancedMaterials, draws: "props" | "scatter" = "props") {
    this.#drawsProps = draws === "props";
    this.object.add(this.#animated.object, this.#standing);
    this.#frame = frame;
    this.#materials = materials;
  }

  get popping(): boolean {
    return this.#frame.uniforms.wallTime.value < this.#grownAt;
  }

  /** How far from its origin a copy may show, with its shadow. */
  reachOf({ model, placement }: ModelInstance): number {
    const casts = this.#frame.level.shadowTexels > 0 && model.look?.tiers[0]?.castsShadow;
    const height = placement.pitch || placement.roll ? model.radius : Math.max(model.bounds.max.y, 0);
    return (model.radius + (casts ? SHADOW_LENGTH * height : 0)) * placement.scale;
  }

  /** The metres from the eye at which a copy takes its last tier. */
  lastTierFrom(copy: ModelInstance): number {
    return (copy.model.look?.tiers.at(-2)?.until ?? 0) * this.#rangeOf(copy);
  }

  arrange(copy: ModelInstance, visibility: Visibility): void {
    const { look } = copy.model;
    if (!look) return;
    const tier = this.#tierOf(copy, look.tiers, visibility);
    if (copy.sprouting) this.#sprout(copy, tier !== undefined);
    if (this.#drawsProps && look.idle && tier && tier !== look.tiers.at(-1)) {
      this.#animatable.set(copy, tier);
      // The flush chooses. Until then it needs a batch, since one with none has been removed.
      if (copy.batch) return;
    } else if (this.#animatable.size > 0) this.#animatable.delete(copy);
    this.#move(copy, tier && this.#batchOf(tier, copy.model));
  }

  /** Call it after arranging, moving or removing copies. */
  flush(): void {
    this.#chooseAnimated();
    this.#impostors = [];
    for (const [tier, { batch, model }] of this.#batches) {
      batch.flush();
      if (!batch.isEmpty) this.#impostors.push(...tier.pieces.flatMap(({ impostor }) => impostor ?? []));
      // Its model's file has changed.
      else if (!model.look?.tiers.includes(tier)) {
        batch.dispose();
        batch.object.removeFromParent();
        this.#batches.delete(tier);
      }
    }
  }

  /** Call it before each render. Returns whether a pop is still playing. */
  update(renderer: WebGLRenderer | undefined): boolean {
    if (renderer) for (let at = 0; at < this.#impostors.length; at++) this.#impostors[at]?.prepare(renderer);
    this.#standing.position.copy(this.#frame.origin);
    this.#animated.pose(this.#frame.uniforms.ambientTime);
    return this.popping;
  }

  dispose(): void {
    for (const { batch } of this.#batches.values()) batch.dispose();
    this.#batches.clear();
    this.#animated.dispose();
    this.#animatable.clear();
    this.#impostors = [];
    this.#standing.clear();
    this.object.clear();
  }

  #move(copy: ModelInstance, batch: CopyBatch | undefined): void {
    if (batch === copy.batch) return;
    copy.batch?.remove(copy);
    batch?.add(copy);
  }

  #chooseAnimated(): void {
    if (this.#animatable.size === 0) return;
    for (const copy of this.#animatable.keys()) if (!copy.batch) this.#animatable.delete(copy);
    const away = (copy: ModelInstance) =>
      this.#frame.eye.distanceTo(copy.placement) / (copy.model.radius * copy.placement.scale);
    const largestFirst = [...this.#animatable].sort(([one], [other]) => away(one) - away(other));
    for (const [rank, [copy, tier]] of largestFirst.entries()) {
      if (this.#animated.isOutdated(copy)) this.#animated.remove(copy);
      this.#move(copy, rank < MOST_ANIMATED ? this.#animated : this.#batchOf(tier, copy.model));
    }
  }

  /** The metres that a tier's `until` counts in. */
  #rangeOf({ model, placement }: ModelInstance): number {
    const range = (this.#drawsProps && model.look?.propRange) || 1;
    return this.#frame.level.smallScatterReach * placement.scale * range;
  }

  #tierOf(copy: ModelInstance, tiers: readonly Tier[], visibility: Visibility): Tier | undefined {
    if (visibility !== "unknown") return visibility === "distant" ? tiers.at(-1) : undefined;
    const { eye, frustum, level } = this.#frame;
    const distance = sphere.center.copy(copy.placement).distanceTo(eye);
    if (distance >= copy.goneBy(level.smallScatterReach)) return undefined;
    sphere.radius = this.reachOf(copy);
    if (!frustum.intersectsSphere(sphere)) return undefined;
    const ranges = distance / this.#rangeOf(copy);
    for (const tier of tiers) if (ranges < tier.until) return tier;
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

  #batchOf(tier: Tier, model: Model): Batch {
    const known = this.#batches.get(tier);
    if (known) return known.batch;
    const batch = new Batch(tier, this.#materials);
    this.#batches.set(tier, { batch, model });
    this.#standing.add(batch.object);
    return batch;
  }
}
