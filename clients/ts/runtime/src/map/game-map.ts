import {
  type Bounds,
  type FittedFeature,
  type GameFiles,
  type GroundGrid,
  type GroundStore,
  gridOf,
  regionContains,
  type Spot,
  type StandingProp,
  viewsFrom,
} from "@spawnite/client";
import { deckHeightAt } from "@spawnite/ground/bridges";
import { firstViews } from "./first-views.ts";
import type { Properties } from "./properties.ts";
import type { MapSource, Path, Places } from "./source.ts";
import { currentAt, waterLevelAt } from "./water.ts";

/** A named spot, placed as a prop of the kind `marker`. `yaw` is in degrees. */
export interface Marker {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly yaw: number;
  readonly group?: string;
  readonly properties?: Properties;
}

/** The water's velocity, in metres a second east and south. */
export interface Current {
  readonly x: number;
  readonly z: number;
}

/** Samples across each level's window, on a map that is too large to hold whole. */
const BUDGETS = { low: 256, medium: 512, high: 768 };
/** A smaller map comes whole about as soon as a part of it would. */
const LEAST_STREAMED_CELLS = 512;

export type Budget = keyof typeof BUDGETS;

/** One map, as a game reads it. Each `…At` is undefined off the map. */
export class GameMap {
  readonly name: string;
  /** The ground itself, for colliders, a navmesh and all that this class leaves out. */
  readonly store: GroundStore;
  readonly files: GameFiles;
  readonly #source: MapSource;
  readonly #samples: number;

  constructor(name: string, source: MapSource, budget: Budget = "high") {
    if (!Object.hasOwn(BUDGETS, budget))
      throw new Error(`There is no budget "${budget}": give "low", "medium" or "high".`);
    this.#samples = BUDGETS[budget];
    [this.name, this.store, this.files, this.#source] = [name, source.store, source.files, source];
  }

  /** Metres from west to east. */
  get width(): number {
    return this.#grid.width;
  }

  /** Metres from north to south. */
  get depth(): number {
    return this.#grid.depth;
  }

  /** Metres along the longer side. */
  get size(): number {
    return this.#grid.size;
  }

  get center(): Spot {
    return [...this.#grid.center];
  }

  get bounds(): Bounds {
    const { west, north, east, south } = this.#grid;
    return { west, north, east, south };
  }

  get #grid(): GroundGrid {
    return this.store.grid ?? gridOf({ size: 0 });
  }

  get regions(): NonNullable<Places["regions"]> {
    return this.#shown(this.#source.places.regions);
  }

  get paths(): NonNullable<Places["paths"]> {
    return this.#shown(this.#source.places.paths);
  }

  /** Without the members of hidden groups. */
  #shown<T extends { readonly group?: string }>(
    things: Readonly<Record<string, T>> = {},
  ): Readonly<Record<string, T>> {
    const { groups } = this.#source.places;
    if (!groups) return things;
    return Object.fromEntries(
      Object.entries(things).filter(([, { group }]) => !(group && groups[group]?.hidden)),
    );
  }

  /** The map's own data. */
  get properties(): Properties {
    return this.#source.places.properties ?? {};
  }

  /** Every prop by name, markers too. The copies along lines are in `store.props` alone. */
  get props(): Readonly<Record<string, StandingProp>> {
    return Object.fromEntries(this.store.props.filter(({ line }) => !line).map((it) => [it.name, it]));
  }

  get views(): NonNullable<Places["views"]> {
    return this.#source.places.views ?? {};
  }

  get markers(): Readonly<Record<string, Marker>> {
    const markers = this.store.props.filter(({ kind }) => kind === "marker");
    return Object.fromEntries(
      markers.map(({ name, position: [x = 0, y = 0, z = 0], yaw, group, properties }) => [
        name,
        { x, y, z, yaw, ...(group && { group }), ...(properties && { properties }) },
      ]),
    );
  }

  /** The roads, rivers, pads, stamps and lines that show, by name. */
  get features(): Readonly<Record<string, FittedFeature>> {
    return Object.fromEntries(this.store.features.filter(({ hidden }) => !hidden).map((it) => [it.name, it]));
  }

  heightAt(x: number, z: number): number | undefined {
    return this.store.heightAt(x, z);
  }

  /** The height of a bridge's deck over a spot. Undefined where there is no bridge. */
  deckHeightAt(x: number, z: number): number | undefined {
    return deckHeightAt(this.store, x, z);
  }

  /** The name of the cell's material. `store.cellAt` has its overlay too, and whether it is a hole. */
  materialAt(x: number, z: number): string | undefined {
    return this.store.cellAt(x, z)?.material.name;
  }

  /** Metres of sea, lake or river over the ground. 0 where it is dry. */
  waterDepthAt(x: number, z: number): number | undefined {
    const height = this.heightAt(x, z);
    return height === undefined ? undefined : Math.max(waterLevelAt(this.store, x, z) - height, 0);
  }

  /** A river's current. It is zero on dry ground, and in water that no river runs through. */
  currentAt(x: number, z: number): Current | undefined {
    const depth = this.waterDepthAt(x, z);
    return depth === undefined ? undefined : (depth > 0 && currentAt(this.store, x, z)) || { x: 0, z: 0 };
  }

  /** The names of the regions that have a spot within their circle or their polygon. */
  regionsAt(x: number, z: number): string[] {
    return Object.entries(this.regions)
      .filter(([, region]) => regionContains(region, x, z))
      .map(([name]) => name);
  }

  /** The names of the paths that have a spot within their width. */
  pathsAt(x: number, z: number): string[] {
    return Object.entries(this.paths)
      .filter(([, path]) => distanceTo(path, x, z) <= path.halfWidth)
      .map(([name]) => name);
  }

  /**
   * Fetches what is drawn from a spot: the small scatter near it and, on a large map, the full detail. `quick` fetches
   * only what a first frame there needs.
   */
  async lookFrom(spot: Spot, { quick = false } = {}): Promise<void> {
    if (!(Number.isFinite(spot?.[0]) && Number.isFinite(spot[1])))
      throw new Error(`${JSON.stringify(spot)} is not a spot on the map: give [x, z] in metres.`);
    await this.#source.show((grid) =>
      quick && grid.cells > LEAST_STREAMED_CELLS
        ? firstViews(grid, spot)
        : viewsFrom(grid, spot, spot, { samples: this.#samples }),
    );
  }

  /** Listens for every edit, and for ground that arrives, until the function that it returns is called. */
  onChange(listener: () => void): () => void {
    const stops = [this.store.on("change", () => listener()), this.#source.watch(listener)];
    return () => {
      for (const stop of stops) stop();
    };
  }

  /** Stops following the daemon, or fetching from the build. What is held stays. */
  close(): void {
    this.#source.close();
  }
}

function distanceTo({ points }: Path, x: number, z: number): number {
  return points.reduce((least, [fromX, fromZ], index) => {
    const [toX, toZ] = points[index + 1] ?? [fromX, fromZ];
    const [runX, runZ] = [toX - fromX, toZ - fromZ];
    const along = ((x - fromX) * runX + (z - fromZ) * runZ) / (runX ** 2 + runZ ** 2) || 0;
    const share = Math.min(Math.max(along, 0), 1);
    return Math.min(least, Math.hypot(fromX + runX * share - x, fromZ + runZ * share - z));
  }, Infinity);
}

/** Gives the map once `fill` has fetched its first ground. By then it has its size, its props and its places. */
export async function opened(
  name: string,
  source: MapSource,
  fill: (map: GameMap) => Promise<void>,
  budget?: Budget,
): Promise<GameMap> {
  try {
    const map = new GameMap(name, source, budget);
    await source.show(() => [{ level: 1, channels: ["props", "features"] }]);
    await fill(map);
    return map;
  } catch (error) {
    source.close();
    throw error;
  }
}
