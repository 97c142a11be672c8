import type { GroundSheet, GroundStore, MaterialSheet } from "@spawnite/client";
import { type Cells, grown, holds, intersection, overlaps } from "./chunks.ts";

type Sheet = GroundSheet | MaterialSheet;

/** Whether the ground or the scatter of some cells may have changed. */
export type IsChanged = (cells: Cells) => boolean;

export const EVERYWHERE: IsChanged = () => true;

/**
 * Reports each change of a store, until the function that it returns is called. A change reaches one cell past a
 * written point, so it falls on both sides of a seam.
 */
export function watchChangedCells(store: GroundStore, touched: (isChanged: IsChanged) => void): () => void {
  const look = () => ({
    heights: store.sheets,
    materials: store.materialSheets,
    kinds: store.scatter.kinds,
    tiles: new Set(store.scatter.tiles),
  });
  let seen = look();
  return store.on("change", ({ written }) => {
    const [old, now] = [seen, look()];
    seen = now;
    if (now.kinds !== old.kinds && now.kinds.length + old.kinds.length > 0) return touched(EVERYWHERE);
    const places = [
      ...written.flatMap(({ sheet, rect }) => {
        if ("forest" in sheet) return [];
        const stride = 2 ** sheet.level;
        const [column, row] = [(sheet.column + rect.column) * stride, (sheet.row + rect.row) * stride];
        return grown({ column, row, width: rect.width * stride, height: rect.height * stride }, stride);
      }),
      ...[...now.tiles].filter((tile) => !old.tiles.has(tile)),
      ...[...old.tiles].filter((tile) => !now.tiles.has(tile)),
    ];
    touched(
      (cells) =>
        places.some((place) => overlaps(place, cells)) ||
        differ(old.heights, now.heights, cells) ||
        differ(old.materials, now.materials, cells),
    );
  });
}

/** A window that moves is a new sheet, though most of it is as it was. */
function differ(before: readonly Sheet[], after: readonly Sheet[], cells: Cells): boolean {
  const [old, now] = [sheetsOver(before, cells), sheetsOver(after, cells)];
  return old.length !== now.length || old.some((sheet, at) => !isSameOver(sheet, now[at] ?? sheet, cells));
}

/** Those that show on some cells, finest first. */
function sheetsOver(sheets: readonly Sheet[], cells: Cells): Sheet[] {
  const over = sheets.filter((sheet) => overlaps(sheet, samplesUnder(sheet, cells)));
  const last = over.findIndex((sheet) => holds(sheet, samplesUnder(sheet, cells)));
  return last < 0 ? over : over.slice(0, last + 1);
}

function isSameOver(one: Sheet, other: Sheet, cells: Cells): boolean {
  if (one === other) return true;
  const part = intersection(one, samplesUnder(one, cells));
  const theirs = intersection(other, samplesUnder(other, cells));
  if (one.level !== other.level || !holds(part, theirs) || !holds(theirs, part)) return false;
  const [ourBits, theirBits] = [bitsOf(one), bitsOf(other)];
  for (let row = part.row; row < part.row + part.height; row++) {
    const start = (sheet: Sheet) => (row - sheet.row) * sheet.width + part.column - sheet.column;
    const [from, to] = [start(one), start(other)];
    for (let at = 0; at < part.width; at++) if (ourBits[from + at] !== theirBits[to + at]) return false;
  }
  return true;
}

function samplesUnder(sheet: Sheet, cells: Cells): Cells {
  const [stride, extra] = [2 ** sheet.level, "heights" in sheet ? 1 : 0];
  const [column, row] = [Math.floor(cells.column / stride), Math.floor(cells.row / stride)];
  const width = Math.ceil((cells.column + cells.width) / stride) + extra - column;
  return { column, row, width, height: Math.ceil((cells.row + cells.height) / stride) + extra - row };
}

const bitsOf = (sheet: Sheet) => new Int32Array(("heights" in sheet ? sheet.heights : sheet.texels).buffer);
