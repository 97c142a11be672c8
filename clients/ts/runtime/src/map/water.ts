import { type GroundStore, toCells, type WaterPane } from "@spawnite/client";

/** No pane reaches out of its tile. */
const TILE_CELLS = 64;

const tileOf = (column: number, row: number) =>
  Math.floor(row / TILE_CELLS) * 2 ** 16 + Math.floor(column / TILE_CELLS);

const indices = new WeakMap<readonly WaterPane[], Map<number, WaterPane[]>>();

function byTile(panes: readonly WaterPane[]): Map<number, WaterPane[]> {
  const known = indices.get(panes);
  if (known) return known;
  const index = new Map<number, WaterPane[]>();
  for (const pane of panes) {
    const tile = tileOf(pane.column, pane.row);
    if (!index.get(tile)?.push(pane)) index.set(tile, [pane]);
  }
  indices.set(panes, index);
  return index;
}

/** The height of the highest water at a spot, which may be under the ground: a lake's, a river's or the sea's. */
export function waterLevelAt({ grid, waters, sea }: GroundStore, x: number, z: number): number {
  if (!grid || waters.length === 0) return sea;
  const [u, v] = toCells(grid, x, z);
  const tile = tileOf(Math.min(u, grid.columns - 1), Math.min(v, grid.rows - 1));
  for (const { column, row, width, height, levels } of byTile(waters).get(tile) ?? []) {
    const [east, south] = [(u - column) / width, (v - row) / height];
    if (east < 0 || east > 1 || south < 0 || south > 1) continue;
    const atNorth = levels[0] + (levels[1] - levels[0]) * east;
    const atSouth = levels[2] + (levels[3] - levels[2]) * east;
    return Math.max(atNorth + (atSouth - atNorth) * south, sea);
  }
  return sea;
}
