// Stands in for a part that a build leaves out, from the one at the level above.
import type { GroundGrid, LevelRect } from "@spawnite/client";

/** The parent's slopes, at each point of the part. Both rectangles are of cells at their own levels. */
export function enlargeHeights(
  grid: GroundGrid,
  parent: LevelRect,
  coarse: Float32Array,
  part: LevelRect,
): Float32Array {
  const step = 2 ** parent.level;
  // A level's last step may be a short one.
  const places = (first: number, count: number, parentFirst: number, cells: number) =>
    Array.from({ length: count + 1 }, (_, index) => {
      const point = Math.min(((first + index) * step) / 2, cells);
      const before = Math.min(Math.floor(point / step), Math.ceil(cells / step) - 1);
      const share = (point - before * step) / Math.min(step, cells - before * step);
      return { index: before - parentFirst, share };
    });
  const across = places(part.column, part.width, parent.column, grid.columns);
  const [heights, stride] = [new Float32Array(across.length * (part.height + 1)), parent.width + 1];
  const along = (at: number, share: number) =>
    (coarse[at] ?? 0) * (1 - share) + (coarse[at + 1] ?? 0) * share;
  let at = 0;
  for (const down of places(part.row, part.height, parent.row, grid.rows)) {
    for (const { index, share } of across) {
      const north = down.index * stride + index;
      heights[at++] = along(north, share) * (1 - down.share) + along(north + stride, share) * down.share;
    }
  }
  return heights;
}

/** A cell between two of the parent's takes either at random, so that after several levels no squares show. */
export function enlargeCells(parent: LevelRect, coarse: Uint8Array, part: LevelRect): Uint8Array {
  const from = new Uint32Array(coarse.buffer, coarse.byteOffset, coarse.length / 4);
  const cells = new Uint32Array(part.width * part.height);
  for (let row = part.row, at = 0; row < part.row + part.height; row++) {
    for (let column = part.column; column < part.column + part.width; column++) {
      const coins = hash(column, row, part.level);
      const across = Math.min(((column + (coins & 1)) >> 1) - parent.column, parent.width - 1);
      const down = Math.min(((row + ((coins >> 1) & 1)) >> 1) - parent.row, parent.height - 1);
      cells[at++] = from[down * parent.width + across] ?? 0;
    }
  }
  return new Uint8Array(cells.buffer);
}

function hash(column: number, row: number, level: number): number {
  const mixed = Math.imul(column, 0x27d4eb2d) ^ Math.imul(row, 0x165667b1) ^ level;
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 30;
}
