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

/** The four bytes of the parent's cell that holds each of the part's. */
export function enlargeCells(parent: LevelRect, coarse: Uint8Array, part: LevelRect): Uint8Array {
  const from = new Uint32Array(coarse.buffer, coarse.byteOffset, coarse.length / 4);
  const cells = new Uint32Array(part.width * part.height);
  for (let row = 0, at = 0; row < part.height; row++) {
    const start = (((part.row + row) >> 1) - parent.row) * parent.width - parent.column;
    for (let column = part.column; column < part.column + part.width; column++)
      cells[at++] = from[start + (column >> 1)] ?? 0;
  }
  return new Uint8Array(cells.buffer);
}
