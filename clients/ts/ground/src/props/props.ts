import { propChanges, type ScatterKind, type ScatterTile, type StandingProp } from "@spawnite/client";
import { type Box3, type Group, Matrix4, type Ray, type WebGLRenderer } from "three";
import type { Part, PartContext } from "../frame/part.ts";
import { firstHit, ModelInstance, placementKey } from "../models/instances/instance.ts";
import { InstanceRenderer } from "../models/instances/renderer.ts";
import type { Models } from "../models/models.ts";
import { type Placement, placementOf } from "../models/placement.ts";

type Prop = ModelInstance<Placement & Pick<StandingProp, "name" | "kind" | "line">>;

const matrix = new Matrix4();

/** Draws the store's props. */
export class Props implements Part {
  readonly object: Group;
  /** Markers are for an editor: a game draws none. */
  showMarkers = false;
  readonly #context: PartContext;
  readonly #models: Models;
  readonly #renderer: InstanceRenderer;
  readonly #hidden = new Set<string>();
  readonly #props = new Map<string, Prop>();
  /** The names of those to arrange at the next update. */
  readonly #dirty = new Set<string>();
  #previewed: ReadonlyMap<string, StandingProp> = new Map();
  /** What the props were last made and arranged from. */
  #listed: readonly StandingProp[] = [];
  #kinds: readonly ScatterKind[] = [];
  #tiles: readonly ScatterTile[] = [];
  #markersShown = false;
  #arrivals = 0;

  constructor(context: PartContext, models: Models) {
    this.#context = context;
    this.#models = models;
    this.#renderer = new InstanceRenderer(context.frame, models.materials);
    this.object = this.#renderer.object;
  }

  follow(): void {
    const { props, scatter } = this.#context.store;
    // New kinds may give any prop another model.
    const hasNewKinds = scatter.kinds !== this.#kinds;
    if (props !== this.#listed || hasNewKinds) {
      const { changed, removed } = propChanges(this.#listed, props);
      this.#apply(hasNewKinds ? props : changed, removed);
    }
    [this.#listed, this.#kinds, this.#tiles] = [props, scatter.kinds, scatter.tiles];
  }

  update(renderer?: WebGLRenderer): boolean {
    const outdated = this.showMarkers !== this.#markersShown || this.#models.arrivals !== this.#arrivals;
    const arrangesAll = outdated || this.#context.frame.viewChanged;
    if (arrangesAll || this.#dirty.size > 0) {
      const dirty = [...this.#dirty].flatMap((name) => this.#props.get(name) ?? []);
      for (const prop of arrangesAll ? this.#props.values() : dirty) {
        const { name, kind } = prop.placement;
        const hidden = this.#hidden.has(name) || (kind === "marker" && !this.showMarkers);
        this.#renderer.arrange(prop, hidden ? "unseen" : "unknown");
      }
      this.#renderer.flush();
      this.#dirty.clear();
      this.#markersShown = this.showMarkers;
      this.#arrivals = this.#models.arrivals;
    }
    return this.#renderer.update(renderer);
  }

  /** Draws some of the store's props as they are given here instead, until it is called with none. */
  preview(props: ReadonlyMap<string, StandingProp> = new Map()): void {
    const before = this.#previewed;
    this.#previewed = new Map(props);
    if (before.size + props.size === 0) return;
    this.#apply(
      this.#listed.filter(({ name }) => before.has(name) || props.has(name)),
      [],
    );
  }

  /** The first prop that a ray meets, of those drawn, and the line that it is a copy along. The ground may hide it. */
  pick(ray: Ray): { name: string; distance: number; line?: string } | undefined {
    const hit = firstHit(this.#props.values(), ray);
    return hit && { name: hit.copy.placement.name, distance: hit.distance, line: hit.copy.placement.line };
  }

  /** A prop's bounds in the world, at full size. Undefined if there is none, or while its model loads. */
  boundsOf(name: string, target: Box3): Box3 | undefined {
    const prop = this.#props.get(name);
    return prop?.model.look && target.copy(prop.model.bounds).applyMatrix4(prop.matrix(matrix));
  }

  /** The bounds of a prop's model, before it is scaled and turned. */
  localBoundsOf(name: string, target: Box3): Box3 | undefined {
    const prop = this.#props.get(name);
    return prop?.model.look && target.copy(prop.model.bounds);
  }

  /** What takes a prop's model into the world. */
  matrixOf(name: string, target: Matrix4): Matrix4 | undefined {
    return this.#props.get(name)?.matrix(target);
  }

  /** Takes effect at the next update. */
  setHidden(name: string, hidden: boolean): void {
    if (hidden) this.#hidden.add(name);
    else this.#hidden.delete(name);
    this.#dirty.add(name);
  }

  dispose(): void {
    this.#props.clear();
    this.#renderer.dispose();
  }

  #apply(changed: readonly StandingProp[], removed: Iterable<string>): void {
    // An empty list does not say whether props were being followed, but scatter comes with them.
    const wasFollowing = this.#props.size > 0 || this.#tiles.length > 0;
    const placed: Prop[] = [];
    for (const name of removed) this.#remove(name);
    for (const entry of changed) {
      const { name, kind, line } = entry;
      const placement = { name, kind, line, ...placementOf(this.#previewed.get(name) ?? entry) };
      const model = this.#models.of(entry.model ? { model: entry.model } : { kind: entry.kind ?? "" });
      const same = this.#props.get(entry.name);
      const prop = same?.model === model ? same : new ModelInstance(model, placement);
      prop.moveTo(placement);
      if (prop !== same) {
        this.#remove(entry.name);
        this.#props.set(entry.name, prop);
        placed.push(prop);
      }
      this.#dirty.add(entry.name);
    }
    if (wasFollowing) this.#sprout(placed);
  }

  #remove(name: string): void {
    const prop = this.#props.get(name);
    prop?.batch?.remove(prop);
    this.#props.delete(name);
    this.#dirty.add(name);
  }

  /** One that Make editable took from the scatter was there all along. */
  #sprout(placed: readonly Prop[]): void {
    if (placed.length === 0) return;
    const { scatter } = this.#context.store;
    const held = new Set(scatter.tiles);
    const replaced = scatter.instances(this.#tiles.filter((tile) => !held.has(tile)));
    const stood = new Set(Array.from(replaced, ({ kind, x, z }) => placementKey(kind.name, x, z)));
    for (const prop of placed) {
      // A line that is being dragged gains copies all the time.
      prop.sprouting =
        !prop.placement.line &&
        !stood.has(placementKey(prop.placement.kind, prop.placement.x, prop.placement.z));
    }
  }
}
