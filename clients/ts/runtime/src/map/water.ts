import { type GroundStore, nearestStation, speedAt, toCells, type WaterPane } from "@spawnite/client";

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

/** The velocity of the river whose middle is nearest, in its own widths, if one covers a spot. */
export function currentAt({ grid, features }: GroundStore, x: number, z: number) {
  const currents = features.flatMap((river) => {
    // Its water reaches a little past its width, to where the bank rises out of it.
    const near = river.tool === "river" && nearestStation(river, x, z, grid?.cell);
    if (!near) return [];
    const speed = speedAt(river, near.index);
    return { off: near.distance / near.halfWidth, velocity: { x: near.east * speed, z: near.south * speed } };
  });
  return currents.sort((one, other) => one.off - other.off)[0]?.velocity;
}
