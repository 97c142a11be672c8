import type { RigidBody as OwnRigidBody } from "@dimforge/rapier3d-compat";
import type { GroundGrid, GroundStore } from "@spawnite/client";
import { EVERYWHERE, type IsChanged, watchChangedCells } from "../solids/changed-cells.ts";
import {
  type Cells,
  CHUNK_CELLS,
  cellsAround,
  chunksOver,
  grown,
  keyOf,
  overlaps,
  type Surface,
  sameSurface,
  surfaceOf,
} from "../solids/chunks.ts";
import { type ModelShapes, type Solid, Solids, unshared } from "../solids/solids.ts";
import type { AnyPhysics, Collider, RigidBody } from "./api.ts";
import { depthIn, depthUnder, lift } from "./burial.ts";
import { groundPiece, type Piece, solidPiece } from "./pieces.ts";

export interface ColliderOptions<Body extends RigidBody = OwnRigidBody> {
  /** The bodies that no update may bury. */
  players?: Iterable<Body>;
  /** An update that would bury one either stands them on top, as it does if left out, or waits for them to leave. */
  onBury?: "lift" | "hold";
  /** Builds only the ground and scatter within this many metres of a player. */
  radius?: number;
  /** The shapes of the game's own models, which are otherwise not solid. */
  models?: ModelShapes;
  /** Whether a prop can be walked through. It is asked again whenever the ground or the props change. */
  passable?: (prop: string) => boolean;
}

/** What a collider stands for. A bridge has its road's name. */
export type Owner =
  { readonly type: "ground" | "scatter" } | { readonly type: "prop" | "bridge"; readonly name: string };

interface Built {
  readonly piece: Piece;
  readonly collider: Collider;
}

interface Chunk {
  readonly cells: Cells;
  surface?: Surface;
  ground?: Built;
  readonly solids: Map<string, Built>;
}

/** One collider made, replaced or removed. */
interface Swap {
  /** How deep that would bury a body. */
  buries(body: RigidBody): number;
  make(): void;
}

/** Ground this near to a player is built at once, from coarse heights if need be. */
const NEAR_CELLS = 16;
/** Of ground that arrives while the game runs, and that no player is near. Each takes about half a millisecond. */
const CHUNKS_AN_UPDATE = 8;

/** Keeps a Rapier world supplied with a store's ground, trunks, rocks, props and bridges. */
export class GroundColliders<Body extends RigidBody = OwnRigidBody> {
  readonly players: Set<Body>;
  /** Leaves what is built as it is. Set it while this client has a stroke open, to rebuild once at its end. */
  paused = false;
  /** Whether an update is waiting for a player to leave. */
  held = false;
  readonly #physics: AnyPhysics;
  readonly #store: GroundStore;
  readonly #options: ColliderOptions<RigidBody>;
  readonly #solids: Solids;
  readonly #chunks = new Map<string, Chunk>();
  readonly #structures = new Map<string, Built>();
  readonly #owners = new Map<number, Owner>();
  readonly #stale = new Set<Chunk>();
  readonly #stopWatching: () => void;
  /** What brings the world up to date. Undefined until it has been worked out. */
  #waiting: Swap[] | undefined;
  /** What `#structures` was built from. */
  #structureSolids: readonly Solid[] = [];
  #grid: GroundGrid | undefined;
  #covered = "";
  /** The chunks that are wanted and not yet built, with the nearest to a player last. */
  #queue: Cells[] = [];

  constructor(physics: AnyPhysics<Body>, store: GroundStore, options: ColliderOptions<Body> = {}) {
    [this.#physics, this.#store, this.#options] = [physics, store, options];
    this.players = new Set(options.players);
    this.#solids = new Solids(store, options.models, () => this.#touch(EVERYWHERE));
    this.#stopWatching = watchChangedCells(store, (isChanged) => this.#touch(isChanged));
  }

  /** Builds what is new or has changed. Call it before each step of the world. */
  update(): void {
    const { grid } = this.#store;
    if (!grid) return;
    for (const body of this.players) if (!body.isValid()) this.players.delete(body);
    const fresh = grid !== this.#grid;
    if (fresh) this.#clear();
    this.#grid = grid;
    // Where there was nothing, there is nothing to hold on to.
    this.#make([...this.#cover(grid, fresh), ...(fresh ? this.#structureSwaps() : [])], "lift");
    if (this.paused) return;
    this.#waiting ??= [
      ...[...this.#stale].flatMap((chunk) => this.#chunkSwaps(chunk)),
      ...this.#structureSwaps(),
    ];
    this.held = !this.#make(this.#waiting, this.#options.onBury ?? "lift");
    if (this.held) return;
    this.#waiting.length = 0;
    this.#stale.clear();
  }

  /** How many chunks of the ground that has arrived are left for later updates. None of them is near a player. */
  get pending(): number {
    return this.#queue.length;
  }

  /** Resolves once the models that the last update asked for have their shapes. The next one builds them. */
  loaded(): Promise<void> {
    return this.#solids.loaded();
  }

  /** Undefined for a collider that this did not make. */
  ownerOf(collider: Collider): Owner | undefined {
    return this.#owners.get(collider.handle);
  }

  /** Takes its colliders out of the world. Call it before the world is freed. */
  dispose(): void {
    this.#stopWatching();
    this.#clear();
  }

  #touch(isChanged: IsChanged): void {
    this.#waiting = undefined;
    for (const chunk of this.#chunks.values()) if (isChanged(chunk.cells)) this.#stale.add(chunk);
  }

  /** Drops the chunks that are no longer wanted, and plans those that are wanted now. */
  #cover(grid: GroundGrid, isFirst: boolean): Swap[] {
    const { radius } = this.#options;
    const near = Array.from(this.players, (body) =>
      cellsAround(grid, body.translation().x, body.translation().z, radius ?? NEAR_CELLS * grid.cell),
    );
    const detailed = this.#store.sheets
      .filter(({ level }) => level === 0 && radius === undefined)
      .map(({ column, row, width, height }) => ({ column, row, width: width - 1, height: height - 1 }));
    const covered = JSON.stringify([detailed, near]);
    const urgent = covered === this.#covered ? [] : near.flatMap((cells) => [...chunksOver(grid, cells)]);
    if (covered !== this.#covered) {
      // With a margin, so that pacing over one line builds nothing again.
      const kept = [...near, ...detailed].map((cells) => grown(cells, CHUNK_CELLS / 2));
      for (const chunk of this.#chunks.values()) {
        if (!kept.some((cells) => overlaps(cells, chunk.cells))) this.#drop(chunk);
      }
      const distance = ({ column, row }: Cells) =>
        near.reduce((least, it) => Math.min(least, (it.column - column) ** 2 + (it.row - row) ** 2), 2 ** 40);
      this.#covered = covered;
      this.#queue = detailed
        .flatMap((cells) => [...chunksOver(grid, cells)])
        .filter((cells) => !this.#chunks.has(keyOf(cells)))
        .sort((one, other) => distance(other) - distance(one));
    }
    // With no players, nothing says which ground can wait.
    const others = this.#queue.splice(isFirst || near.length === 0 ? 0 : -CHUNKS_AN_UPDATE).reverse();
    return [...others, ...urgent].flatMap((cells) => {
      if (this.#chunks.has(keyOf(cells))) return [];
      const chunk = { cells, solids: new Map() };
      this.#chunks.set(keyOf(cells), chunk);
      return this.#chunkSwaps(chunk);
    });
  }

  #chunkSwaps(chunk: Chunk): Swap[] {
    const swaps = this.#solidSwaps(chunk.solids, chunk.solids.keys(), this.#solids.scatteredOn(chunk.cells));
    const surface = surfaceOf(this.#store, chunk.cells);
    if (sameSurface(surface, chunk.surface)) return swaps;
    const [old, piece] = [chunk.ground, surface && groundPiece(this.#physics, surface)];
    const ground: Swap = {
      // A body that was under the ground already is in a cave, or falling.
      buries: (body) => (!piece || (old && depthUnder(body, old.piece) > 1) ? 0 : depthUnder(body, piece)),
      make: () => {
        this.#remove(old);
        chunk.surface = surface;
        chunk.ground = piece && this.#add(piece, { type: "ground" });
      },
    };
    return [ground, ...swaps];
  }

  #structureSwaps(): Swap[] {
    const solids = this.#solids.structures().filter(({ prop }) => !prop || !this.#options.passable?.(prop));
    const [before, after] = unshared(this.#structureSolids, solids);
    const keys = before.map(({ key }) => key);
    const remember = () => {
      this.#structureSolids = solids;
    };
    return [...this.#solidSwaps(this.#structures, keys, after), { buries: () => 0, make: remember }];
  }

  /** Replaces those of `built` that have these keys with `solids`. */
  #solidSwaps(built: Map<string, Built>, keys: Iterable<string>, solids: readonly Solid[]): Swap[] {
    const wanted = new Map(solids.map((solid) => [solid.key, solid]));
    const swaps: Swap[] = [];
    for (const key of keys) {
      if (wanted.delete(key)) continue;
      const old = built.get(key);
      swaps.push({ buries: () => 0, make: () => built.delete(key) && this.#remove(old) });
    }
    for (const [key, solid] of wanted) {
      const piece = solidPiece(this.#physics, solid);
      swaps.push({
        buries: (body) => depthIn(body, piece),
        make: () => built.set(key, this.#add(piece, ownerOf(solid))),
      });
    }
    return swaps;
  }

  /** Makes all of them or none, so that no seam opens. Returns whether it did. */
  #make(swaps: readonly Swap[], onBury: "lift" | "hold"): boolean {
    if (swaps.length === 0) return true;
    const depthOf = (body: RigidBody) => swaps.reduce((most, swap) => Math.max(most, swap.buries(body)), 0);
    for (const body of this.players) {
      // Twice, since the ground may lift a body into a rock that rose with it.
      for (let round = 0; round < 2; round++) {
        const depth = depthOf(body);
        if (depth === 0) break;
        if (onBury === "hold") return false;
        lift(body, depth);
        this.#physics.world.propagateModifiedBodyPositionsToColliders();
      }
    }
    for (const swap of swaps) swap.make();
    return true;
  }

  #add(piece: Piece, owner: Owner): Built {
    const collider = this.#physics.world.createCollider(piece.desc);
    this.#owners.set(collider.handle, owner);
    return { piece, collider };
  }

  #remove(built: Built | undefined): void {
    if (!built) return;
    this.#owners.delete(built.collider.handle);
    this.#physics.world.removeCollider(built.collider, true);
  }

  #drop(chunk: Chunk): void {
    for (const built of [chunk.ground, ...chunk.solids.values()]) this.#remove(built);
    this.#chunks.delete(keyOf(chunk.cells));
    if (this.#stale.delete(chunk)) this.#waiting = undefined;
  }

  #clear(): void {
    for (const chunk of this.#chunks.values()) this.#drop(chunk);
    for (const built of this.#structures.values()) this.#remove(built);
    this.#structures.clear();
    this.#structureSolids = [];
    [this.#covered, this.#queue, this.#waiting] = ["", [], undefined];
  }
}

function ownerOf({ prop, road }: Solid): Owner {
  if (road) return { type: "bridge", name: road };
  return prop ? { type: "prop", name: prop } : { type: "scatter" };
}
