import type { GameFiles, GroundStore, ScatterKind, StandingProp } from "@spawnite/client";
import { type Bridge, bridgesOn } from "@spawnite/ground/bridges";
import { matrixOf, type Placement, placementOf, STRETCH, stretchOf } from "@spawnite/ground/placement";
import { BARRIERS } from "./barriers.ts";
import { shapeOf, solidBlocks } from "./bridges.ts";
import { type Cells, cellsAround, overlaps, type Triangles } from "./chunks.ts";
import { collisionOf, shapesOfKind } from "./collision.ts";
import { BUILT_IN, box } from "./shapes.ts";

/** Gives the triangles of one of the game's models, or undefined for one that can be walked through. */
export type ModelShapes = (model: string) => Promise<Triangles | undefined>;

/** Each model as the box of its `bounds`. */
export function modelBounds(files: GameFiles): ModelShapes {
  return async (model) => {
    const bounds = (await files.models(model)).find(({ name }) => name === model)?.bounds;
    return bounds ? box(bounds.min, bounds.max) : undefined;
  };
}

/** One piece of a trunk, a rock, a prop or a bridge, where it stands. */
export interface Solid {
  /** The same while its shape and its place are. */
  readonly key: string;
  readonly shape: Triangles;
  /** Whether the hull of its corners will do for it. */
  readonly convex: boolean;
  readonly placement: Placement;
  readonly stretch: number;
  /** The name of the prop that it is part of. */
  readonly prop?: string;
  /** The name of the road whose bridge it is part of. */
  readonly road?: string;
}

const STRETCHES: Readonly<Record<string, number>> = STRETCH;

/** Reads what is solid from a store's scatter, props and bridges. */
export class Solids {
  readonly #store: GroundStore;
  readonly #shapeOf: ModelShapes | undefined;
  readonly #arrived: () => void;
  /** Each with a count of the shapes that it has had. */
  readonly #models = new Map<string, { shape?: Triangles; count: number }>();
  #modelsVersion: string | undefined;
  readonly #loads: Promise<void>[] = [];
  /** Emptied when the kinds change or a model arrives. */
  #byProp = new WeakMap<StandingProp, Solid[]>();
  readonly #byBridge = new WeakMap<Bridge, Solid[]>();
  #kinds: readonly ScatterKind[] = [];

  /** A model is not solid until its shape has come, and then `arrived` is called. */
  constructor(store: GroundStore, shapeOf: ModelShapes | undefined, arrived: () => void) {
    [this.#store, this.#shapeOf, this.#arrived] = [store, shapeOf, arrived];
    this.#modelsVersion = store.modelsVersion;
  }

  /** The solid scatter that is rooted in these cells. */
  scatteredOn(cells: Cells): Solid[] {
    const { grid, scatter } = this.#store;
    const solids: Solid[] = [];
    for (const instance of scatter.instances(scatter.tiles.filter((tile) => overlaps(tile, cells)))) {
      const { kind, x, z } = instance;
      if (collisionOf(kind) === "none") continue;
      if (grid && overlaps(cells, cellsAround(grid, x, z, 0))) solids.push(...this.#ofKind(kind, instance));
    }
    return solids;
  }

  /** The props and the bridges. One that has not changed gives the same solids as before. */
  structures(): Solid[] {
    const { props, scatter, modelsVersion } = this.#store;
    if (modelsVersion !== this.#modelsVersion) for (const model of this.#models.keys()) this.#ask(model);
    this.#modelsVersion = modelsVersion;
    if (scatter.kinds !== this.#kinds) this.#byProp = new WeakMap();
    this.#kinds = scatter.kinds;
    const all: Solid[] = [];
    for (const prop of props) all.push(...(this.#byProp.get(prop) ?? this.#ofProp(prop)));
    for (const bridge of bridgesOn(this.#store))
      all.push(...(this.#byBridge.get(bridge) ?? this.#ofBridge(bridge)));
    return all;
  }

  /** Resolves once every model asked for so far has come or failed. */
  async loaded(): Promise<void> {
    await Promise.all(this.#loads);
  }

  #ofProp(prop: StandingProp): Solid[] {
    const [{ name, model, kind = "" }, placement] = [prop, placementOf(prop)];
    const own = this.#kinds.find((it) => it.name === kind);
    const pieces = model
      ? this.#ofModel(model, placement, false)
      : this.#ofKind(own ?? { name: kind }, placement);
    const solids = pieces.map((solid) => ({ ...solid, key: `${solid.key} ${name}`, prop: name }));
    this.#byProp.set(prop, solids);
    return solids;
  }

  #ofBridge(bridge: Bridge): Solid[] {
    const { road } = bridge;
    const solids = solidBlocks(bridge).map((block) => ({
      ...shapeOf(block),
      key: `${block} ${road}`,
      convex: true,
      stretch: 1,
      road,
    }));
    this.#byBridge.set(bridge, solids);
    return solids;
  }

  #ofKind(kind: ScatterKind | { name: string }, placement: Placement): Solid[] {
    const { name } = kind;
    if (!("family" in kind))
      return stand(name, BUILT_IN.get(name) ?? BARRIERS.get(name) ?? [], placement, true, STRETCHES[name]);
    const collision = collisionOf(kind);
    if (kind.model && (collision === "hull" || collision === "mesh"))
      return this.#ofModel(kind.model, placement, collision === "hull");
    return stand(
      `${name} ${collision}`,
      shapesOfKind(kind),
      placement,
      true,
      kind.model ? 0 : STRETCHES[name],
    );
  }

  #ofModel(model: string, placement: Placement, convex: boolean): Solid[] {
    if (!this.#models.has(model)) this.#ask(model);
    const { shape, count } = this.#models.get(model) ?? {};
    const name = `${convex ? "hull" : "model"} ${model} ${count}`;
    return shape?.indices.length ? stand(name, [shape], placement, convex) : [];
  }

  /** A model keeps the shape that it has until another comes. */
  #ask(model: string): void {
    const [held, { modelsVersion }] = [this.#models.get(model) ?? { count: 0 }, this.#store];
    this.#models.set(model, held);
    const take = (shape: Triangles | undefined) => {
      const isOvertaken = modelsVersion !== this.#store.modelsVersion;
      if (isOvertaken || isSameShape(shape, held.shape)) return;
      Object.assign(held, { shape, count: held.count + 1 });
      this.#byProp = new WeakMap();
      this.#arrived();
    };
    const fail = (error: unknown) => console.warn(`The model "${model}" is not solid: ${error}`);
    if (this.#shapeOf) this.#loads.push(this.#shapeOf(model).then(take, fail));
  }
}

function isSameShape(one: Triangles | undefined, other: Triangles | undefined): boolean {
  return (["positions", "indices"] as const).every((key) => {
    const [ours, theirs] = [one?.[key] ?? [], other?.[key] ?? []];
    return ours.length === theirs.length && ours.every((value, at) => value === theirs[at]);
  });
}

function stand(
  name: string,
  shapes: readonly Triangles[],
  placement: Placement,
  convex: boolean,
  most = 0,
): Solid[] {
  const { x, y, z, yaw, pitch = 0, roll = 0, scale, scales = scale } = placement;
  const stretch = stretchOf(placement, most);
  return shapes.map((shape, piece) => {
    return {
      key: [name, piece, x, y, z, yaw, pitch, roll, scales].join(" "),
      shape,
      convex,
      placement,
      stretch,
    };
  });
}

/** Two lists of solids, less the start and the end that they share. Most changes leave very little. */
export function unshared(before: readonly Solid[], after: readonly Solid[]): [Solid[], Solid[]] {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before[before.length - 1 - end] === after[after.length - 1 - end]) end++;
  return [before.slice(start, before.length - end), after.slice(start, after.length - end)];
}

/** A solid's corners, scaled and turned, and counted from `origin`. */
export function cornersOf({ shape, placement, stretch }: Solid, origin = { x: 0, y: 0, z: 0 }): Float32Array {
  const [xx = 0, xy = 0, xz = 0, yx = 0, yy = 0, yz = 0, zx = 0, zy = 0, zz = 0] = matrixOf(
    placement,
    stretch,
  );
  const corners = new Float32Array(shape.positions.length);
  for (let at = 0; at < corners.length; at += 3) {
    const [x, y, z] = [shape.positions[at] ?? 0, shape.positions[at + 1] ?? 0, shape.positions[at + 2] ?? 0];
    corners[at] = placement.x - origin.x + xx * x + xy * y + xz * z;
    corners[at + 1] = placement.y - origin.y + yx * x + yy * y + yz * z;
    corners[at + 2] = placement.z - origin.z + zx * x + zy * y + zz * z;
  }
  return corners;
}

const reaches = new WeakMap<Triangles, number>();

/** No corner of a solid is further than this from where it stands. */
export function reachOf({ shape, placement, stretch }: Solid): number {
  const furthest =
    reaches.get(shape) ?? shape.positions.reduce((most, it) => Math.max(most, Math.abs(it)), 0);
  reaches.set(shape, furthest);
  return furthest * Math.sqrt(3) * placement.scale * Math.max(stretch, 1);
}
