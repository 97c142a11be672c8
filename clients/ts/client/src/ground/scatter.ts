import type { GroundView, ScatterKind } from "../protocol.ts";
import type { Bounds, GroundGrid } from "./grid.ts";
import { type LevelRect, overlap, samplesOf, shows } from "./samples.ts";

export const INSTANCE_BYTES = 24;

/** All that stands on a rectangle of cells. At level 1, only the kinds that show from afar. */
export interface ScatterTile extends LevelRect {
  readonly count: number;
  /** For each: x, y, z, yaw and scale as little-endian f32, its kind's index as a u16, then pitch and roll as i8. */
  readonly instances: DataView;
}

/** One scattered tree, bush, rock or tuft. It is rolled about z, pitched about x and turned about y, in degrees. */
export interface ScatterInstance {
  readonly kind: ScatterKind;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly yaw: number;
  readonly pitch: number;
  readonly roll: number;
  readonly scale: number;
}

/** Scatter has two levels: all of it, and what shows from afar. */
const scatterLevel = ({ level }: GroundView) => Math.min(level, 1);

/** The scatter of the tiles that the views touch. */
export class ScatterField {
  /** One for each place, the finer where two levels cover it. A tile that changes is a new object. */
  tiles: readonly ScatterTile[] = [];
  /** What the tiles' indices name. */
  kinds: readonly ScatterKind[] = [];
  /** The widest window of scatter, which is empty if no view has any. Undefined where one has the whole map's. */
  bounds: Bounds | undefined;
  readonly #held = new Map<string, ScatterTile>();
  #views: readonly GroundView[] | undefined;

  *instances(tiles: readonly ScatterTile[] = this.tiles): Generator<ScatterInstance> {
    for (const { count, instances } of tiles) {
      for (let start = 0; start < count * INSTANCE_BYTES; start += INSTANCE_BYTES) {
        const value = (index: number) => instances.getFloat32(start + index * 4, true);
        const kind = this.kinds[instances.getUint16(start + 20, true)];
        if (!kind) continue;
        const [pitch, roll] = [instances.getInt8(start + 22), instances.getInt8(start + 23)];
        yield { kind, x: value(0), y: value(1), z: value(2), yaw: value(3), pitch, roll, scale: value(4) };
      }
    }
  }

  /** Takes in tiles, and drops those that no view touches. Its store does this. */
  apply(grid: GroundGrid, views: readonly GroundView[], arrived: readonly ScatterTile[]): void {
    if (views === this.#views && arrived.length === 0) return;
    this.#views = views;
    this.bounds = widest(views.filter((view) => shows(view, "scatter")));
    const keyOf = ({ column, row }: ScatterTile, level: number) => `${column},${row},${level}`;
    const wanted = views
      .filter((view) => shows(view, "scatter"))
      .map((view) => ({ ...samplesOf(grid, { ...view, level: 0 }, "cells"), level: scatterLevel(view) }));
    for (const tile of arrived) this.#held.set(keyOf(tile, tile.level), tile);
    for (const [key, tile] of this.#held) {
      if (!wanted.some((cells) => cells.level === tile.level && overlap(cells, tile))) this.#held.delete(key);
    }
    this.tiles = [...this.#held.values()].filter(
      (tile) => tile.level === 0 || !this.#held.has(keyOf(tile, 0)),
    );
  }
}

function widest(views: readonly GroundView[]): Bounds | undefined {
  let bounds = { west: 0, north: 0, east: 0, south: 0 };
  const sizeOf = ({ west, north, east, south }: Bounds) => east - west + south - north;
  for (const { rect } of views) {
    if (!rect) return undefined;
    const [xs, zs] = [rect.map(([x = 0]) => x), rect.map(([, z = 0]) => z)];
    const next = {
      west: Math.min(...xs),
      north: Math.min(...zs),
      east: Math.max(...xs),
      south: Math.max(...zs),
    };
    if (sizeOf(next) > sizeOf(bounds)) bounds = next;
  }
  return bounds;
}
