import type { Bounds, GroundGrid, GroundStore, Spot } from "@spawnite/client";
import { init, type NavMesh, NavMeshQuery, type Vector3 } from "recast-navigation";
import { EVERYWHERE, type IsChanged, watchChangedCells } from "../solids/changed-cells.ts";
import { type Cells, cellsAround, cellsOver, grown, overlaps } from "../solids/chunks.ts";
import { type ModelShapes, reachOf, type Solid, Solids, unshared } from "../solids/solids.ts";
import { fingerprint, wadeable } from "./tile-geometry.ts";
import { type Agent, type Tile, Tiler } from "./tiler.ts";

/** Anything that says where it is, as a body of Rapier's does. */
export interface Player {
  translation(): { readonly x: number; readonly z: number };
  isValid?(): boolean;
}

export interface NavMeshOptions extends Partial<Agent> {
  /** The deepest water that can be waded, in metres. */
  wadingDepth?: number;
  /** Two opposite corners of the part to cover. Left out, the whole map. */
  rect?: [Spot, Spot];
  /** Covers only the ground round these, and follows them at each `update`. */
  players?: Iterable<Player>;
  /** How many metres round each of the `players`. */
  reach?: number;
  /** The shapes of the game's own models, which are otherwise walked through. */
  models?: ModelShapes;
}

const USUAL = { radius: 0.4, height: 1.7, stepHeight: 0.45, steepest: 50, wadingDepth: 0.5, reach: 100 };
/** How far a trunk or a rock is taken to reach from its spot. */
const SCATTER_REACH = 6;
/** It works for this long, and then lets a frame be drawn. */
const SLICE_MS = 8;
/** How far from a point the navmesh is looked for. */
const SEARCH = { x: 2, y: 4, z: 2 };
const LONGEST_PATH = 4096;

/** Shared, since a second load under way would replace the memory that the first one's navmeshes are in. */
let loading: Promise<void> | undefined;

/** Builds a navmesh over a store's ground, and keeps it up to date. */
export async function createNavMesh(
  store: GroundStore,
  options: NavMeshOptions = {},
): Promise<GroundNavMesh> {
  loading ??= init();
  await loading;
  const navigation = new GroundNavMesh(store, options);
  await navigation.settled();
  return navigation;
}

export class GroundNavMesh {
  /** Those that it follows, if it was given any. It may be changed. */
  readonly players: Set<Player>;
  readonly #store: GroundStore;
  readonly #options: NavMeshOptions & typeof USUAL;
  readonly #solids: Solids;
  /** The tiles that it covers, by their column and row. */
  readonly #tiles = new Map<string, Tile>();
  readonly #stale = new Set<Tile>();
  readonly #prints = new Map<Tile, string>();
  readonly #stopWatching: () => void;
  #made: { grid: GroundGrid; tiler: Tiler; query: NavMeshQuery };
  #covered = "";
  #structures: readonly Solid[] = [];
  #water: readonly unknown[] = [];
  #working: Promise<void> | undefined;
  #disposed = false;

  constructor(store: GroundStore, options: NavMeshOptions) {
    if (!store.grid) throw new Error("The ground has not arrived: make the navmesh once the map is open.");
    [this.#store, this.#options] = [store, { ...USUAL, ...options }];
    if (!(this.#options.reach > 0)) throw new Error("The navmesh's reach must be over 0 metres.");
    this.players = new Set(options.players);
    this.#solids = new Solids(store, options.models, () => this.#touch(EVERYWHERE));
    this.#made = this.#make(store.grid);
    this.#stopWatching = watchChangedCells(store, (isChanged) => this.#touch(isChanged));
    try {
      this.#touch(EVERYWHERE);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Recast's own, as for a `Crowd`. It and `query` are replaced if the map is resized. */
  get navMesh(): NavMesh {
    return this.#made.tiler.navMesh;
  }

  get query(): NavMeshQuery {
    return this.#made.query;
  }

  /** Drops the tiles that the players have left, and starts on those that they have come near. Call it each frame. */
  update(): void {
    if (this.#disposed) return;
    this.#cover();
    if (this.#stale.size > 0) this.#working ??= this.#work();
  }

  /** The nearest place to stand, if there is one within 2 m across and 4 m up or down. */
  nearest(point: Vector3): Vector3 | undefined {
    const { success, nearestRef, nearestPoint } = this.query.findNearestPoly(point);
    // Detour takes any polygon whose box is in reach, however far its nearest point is.
    const isNear = Math.hypot(nearestPoint.x - point.x, nearestPoint.z - point.z) <= SEARCH.x;
    return success && nearestRef !== 0 && isNear ? nearestPoint : undefined;
  }

  /** The corners of the way between two points, or undefined if there is none. */
  findPath(from: Vector3, to: Vector3): Vector3[] | undefined {
    const [start, goal] = [this.nearest(from), this.nearest(to)];
    if (!start || !goal) return undefined;
    const limits = { maxPathPolys: LONGEST_PATH, maxStraightPathPoints: LONGEST_PATH };
    const { path } = this.query.computePath(start, goal, limits);
    // Where there is no way, Detour gives the one that comes nearest.
    const end = path.at(-1);
    return end && Math.hypot(end.x - goal.x, end.z - goal.z) < 0.05 ? path : undefined;
  }

  /** Resolves once it matches the ground as that is now. */
  async settled(): Promise<void> {
    do {
      await this.#working;
      await this.#solids.loaded();
    } while (this.#working);
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#stopWatching();
    this.#free();
  }

  #make(grid: GroundGrid) {
    const ends = (axis: 0 | 1, first: number, last: number) => {
      const given = this.#options.rect?.map((corner) => corner[axis]) ?? [first, last];
      return [Math.max(Math.min(...given), first), Math.min(Math.max(...given), last)] as const;
    };
    const [[west, east], [north, south]] = [ends(0, grid.west, grid.east), ends(1, grid.north, grid.south)];
    if (!(west < east && north < south))
      throw new Error("The navmesh's rect is off the map, or has no area.");
    const tiler = new Tiler({ west, north, east, south }, this.#options, !!this.#options.players);
    const query = new NavMeshQuery(tiler.navMesh, { maxNodes: 65_535 });
    query.defaultQueryHalfExtents = SEARCH;
    return { grid, tiler, query };
  }

  #free(): void {
    this.#covered = "";
    this.#tiles.clear();
    this.#stale.clear();
    this.#prints.clear();
    this.#made.query.destroy();
    this.#made.tiler.dispose();
  }

  #cover(): void {
    const [{ tiler }, { reach, players }] = [this.#made, this.#options];
    for (const player of this.players) if (player.isValid?.() === false) this.players.delete(player);
    const spots = Array.from(this.players, (player) => player.translation());
    const wanted = players
      ? spots.map(({ x, z }) =>
          tiler.placesOver({ west: x - reach, north: z - reach, east: x + reach, south: z + reach }),
        )
      : [tiler.placesOver()];
    const covered = JSON.stringify(wanted);
    if (covered === this.#covered) return;
    // With a margin, so that pacing over one line builds nothing again.
    const kept = wanted.map((places) => grown(places, 1));
    const fix = "give it a smaller reach, or fewer players";
    if (players) for (const { width, height } of kept) tiler.checkRoom(width * height, fix);
    for (const [key, tile] of this.#tiles) {
      if (kept.some((it) => overlaps(it, { column: tile.x, row: tile.y, width: 1, height: 1 }))) continue;
      this.#tiles.delete(key);
      this.#stale.delete(tile);
      this.#prints.delete(tile);
      tiler.remove(tile);
    }
    const tiles = wanted.flatMap((places) => [...tiler.tilesAt(places)]);
    const fresh = new Map(tiles.map((tile) => [`${tile.x} ${tile.y}`, tile]));
    for (const key of this.#tiles.keys()) fresh.delete(key);
    tiler.checkRoom(this.#tiles.size + fresh.size, fix);
    this.#covered = covered;
    const distance = ({ west, north, east, south }: Tile) =>
      Math.min(...spots.map(({ x, z }) => Math.hypot((west + east) / 2 - x, (north + south) / 2 - z)));
    for (const [key, tile] of [...fresh].sort(([, one], [, other]) => distance(one) - distance(other) || 0)) {
      this.#tiles.set(key, tile);
      this.#stale.add(tile);
    }
  }

  #touch(isChanged: IsChanged): void {
    const { grid, sea, waters } = this.#store;
    if (this.#disposed || !grid) return;
    if (grid !== this.#made.grid) {
      const made = this.#make(grid);
      this.#free();
      this.#made = made;
    }
    const flooded = sea !== this.#water[0] || waters !== this.#water[1];
    this.#water = [sea, waters];
    const moved = this.#movedStructures().map((solid) => this.#cellsOf(solid));
    for (const tile of this.#tiles.values()) {
      const near = this.#around(tile);
      if (flooded || moved.some((cells) => overlaps(cells, near)) || isChanged(near)) this.#stale.add(tile);
    }
    if (this.#covered === "") this.#cover();
    if (this.#stale.size > 0) this.#working ??= this.#work();
  }

  #movedStructures(): Solid[] {
    const solids = this.#solids.structures();
    const [before, after] = unshared(this.#structures, solids);
    this.#structures = solids;
    const keysOf = (list: Solid[]) => new Set(list.map(({ key }) => key));
    const [old, now] = [keysOf(before), keysOf(after)];
    return [...before, ...after].filter(({ key }) => old.has(key) !== now.has(key));
  }

  async #work(): Promise<void> {
    try {
      do {
        await new Promise((next) => setTimeout(next));
        const until = performance.now() + SLICE_MS;
        for (const tile of this.#stale) {
          this.#stale.delete(tile);
          this.#build(tile);
          if (performance.now() > until) break;
        }
      } while (this.#stale.size > 0);
    } finally {
      this.#working = undefined;
    }
  }

  #build(tile: Tile): void {
    const cells = cellsOver(this.#made.grid, tile);
    const solids = [...this.#solids.scatteredOn(this.#around(tile)), ...this.#structures];
    const standing = solids.filter((solid) => overlaps(this.#cellsOf(solid), cells));
    const triangles = wadeable(this.#store, heldOf(this.#store, cells), standing, this.#options.wadingDepth);
    const print = fingerprint(triangles);
    if (print !== this.#prints.get(tile)) this.#made.tiler.build(tile, triangles);
    this.#prints.set(tile, print);
  }

  #around(area: Bounds): Cells {
    return grown(cellsOver(this.#made.grid, area), Math.ceil(SCATTER_REACH / this.#made.grid.cell));
  }

  #cellsOf(solid: Solid): Cells {
    return cellsAround(this.#made.grid, solid.placement.x, solid.placement.z, reachOf(solid));
  }
}

/** The part of some cells that is on the map, and in the store's widest view. */
function heldOf({ grid, sheets }: GroundStore, cells: Cells): Cells {
  const { level = 0, column = 0, row = 0, width = 1, height = 1 } = sheets.at(-1) ?? {};
  const span = (start: number, count: number, first: number, points: number, most = 0) => {
    const from = Math.max(start, first * 2 ** level);
    const to = Math.min(start + count, (first + points - 1) * 2 ** level, most);
    return [from, Math.max(to - from, 0)] as const;
  };
  const [[west, across], [north, down]] = [
    span(cells.column, cells.width, column, width, grid?.columns),
    span(cells.row, cells.height, row, height, grid?.rows),
  ];
  return { column: west, row: north, width: across, height: down };
}
