import type { GroundStore } from "@spawnite/client";
import { type Cells, grown } from "./chunks.ts";

/**
 * Reports the cells whose ground or scatter each change of a store may have altered, until the function that it
 * returns is called. They reach one past a written point, so they fall on both sides of a seam.
 */
export function watchChangedCells(
  store: GroundStore,
  touched: (places: readonly Cells[]) => void,
): () => void {
  const look = () => ({
    sheets: [...store.sheets, ...store.materialSheets],
    kinds: store.scatter.kinds,
    tiles: new Set(store.scatter.tiles),
  });
  let seen = look();
  return store.on("change", ({ written }) => {
    const [old, now] = [seen, look()];
    seen = now;
    if (now.kinds !== old.kinds && now.kinds.length + old.kinds.length > 0) return touched([EVERYWHERE]);
    if (now.sheets.some((sheet) => !old.sheets.includes(sheet))) return touched([EVERYWHERE]);
    touched([
      ...written.map(({ sheet, rect }) => {
        const stride = 2 ** sheet.level;
        const [column, row] = [(sheet.column + rect.column) * stride, (sheet.row + rect.row) * stride];
        return grown({ column, row, width: rect.width * stride, height: rect.height * stride }, stride);
      }),
      ...[...now.tiles].filter((tile) => !old.tiles.has(tile)),
      ...[...old.tiles].filter((tile) => !now.tiles.has(tile)),
    ]);
  });
}

export const EVERYWHERE: Cells = { column: 0, row: 0, width: 2 ** 16, height: 2 ** 16 };
