import type { GroundGrid } from "@spawnite/client";
import { MathUtils, type Vector3 } from "three";

/** Quads along a side of the one patch that every part of the ground is drawn with. */
export const PATCH_QUADS = 16;
/** More than any eye needs on any map. */
export const MOST_PATCHES = 4096;

/**
 * A patch is drawn out to this many of its own widths from the eye, and by then has morphed into the
 * next coarser. A larger map has more levels, and gives each fewer of the triangles. Under 4.1, a
 * neighbour would start to morph too soon and open a crack.
 */
export function patchReach(cells: number): number {
  return MathUtils.clamp(9 - 0.75 * Math.log2(cells / 256), 6, 9);
}

export interface PatchVisitor {
  wanted(column: number, row: number, width: number): boolean;
  /** `step` is the cells from one of the patch's vertices to the next. */
  draw(column: number, row: number, step: number): void;
}

/**
 * Covers a map with patches that coarsen with distance. All is in cells: `eye` has its column in x,
 * its row in z, and its height over the ground in y.
 */
export function selectPatches(
  { columns, rows, cells }: GroundGrid,
  eye: Vector3,
  visitor: PatchVisitor,
): void {
  const reach = patchReach(cells);
  const visit = (column: number, row: number, step: number) => {
    const width = step * PATCH_QUADS;
    if (column >= columns || row >= rows || !visitor.wanted(column, row, width)) return;
    const across = Math.max(column - eye.x, 0, eye.x - column - width);
    const down = Math.max(row - eye.z, 0, eye.z - row - width);
    const half = width / 2;
    if (step === 1 || Math.hypot(across, eye.y, down) >= reach * half) {
      visitor.draw(column, row, step);
      return;
    }
    visit(column, row, step / 2);
    visit(column + half, row, step / 2);
    visit(column, row + half, step / 2);
    visit(column + half, row + half, step / 2);
  };
  visit(0, 0, 2 ** Math.max(Math.ceil(Math.log2(cells / PATCH_QUADS)), 0));
}
