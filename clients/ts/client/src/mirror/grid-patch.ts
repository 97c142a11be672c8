import { type GridSpec, type GroundGrid, gridOf } from "../ground/grid.ts";
import type { Schemas } from "../protocol.ts";
import { child, isObject, type Json, keysOf } from "./json-patch.ts";

/** Maps with more cells than this along either side write three or more untouched samples as `.*3`. */
const RUNS_ABOVE_CELLS = 1024;

/** A grid row's samples, one string each: `.` where untouched, or a number. */
export function expandRow(row: string): string[] {
  const samples: string[] = [];
  for (const word of row.trim().split(/\s+/)) {
    if (!word.startsWith(".*")) samples.push(word);
    else for (let left = Number(word.slice(2)); left > 0; left--) samples.push(".");
  }
  return samples;
}

function formatRow(samples: string[], cells: number): string {
  const row = samples.join(" ");
  if (cells <= RUNS_ABOVE_CELLS) return row;
  return row.replace(/(?<=^| )\.(?: \.){2,}(?= |$)/g, (run) => `.*${(run.length + 1) / 2}`);
}

/** The terrain block keeps the grid that it was written on, which the map may since have left. */
function blockGrid(map: Json): GroundGrid {
  const field = (name: string) => child(child(map, "terrain"), name) ?? child(map, name);
  return gridOf({ size: field("size"), cell: field("cell") } as GridSpec);
}

/** Gives the map with one rectangle of one grid replaced. */
export function applyGridPatch(map: Json, patch: Schemas["GridPatch"]): Json {
  const keys = keysOf(patch.grid);
  const { columns, rows: cellRows, cells } = blockGrid(map);
  // A kind, a mask or a biome may have that name too.
  const more = keys.at(-1) === "height" && (keys.length === 2 || keys[1] === "layers") ? 1 : 0;
  const [width, height] = [columns + more, cellRows + more];
  const misfit = () => new Error(`a patch at row ${patch.row} does not fit ${patch.grid}`);

  const patchRows = (grid: Json | undefined): string[] => {
    const blank = () => formatRow(Array(width).fill("."), cells);
    const rows: string[] = Array.isArray(grid) ? [...grid] : Array(height).fill(blank());
    for (const [offset, text] of patch.rows.entries()) {
      const [old, written] = [rows[patch.row + offset], expandRow(text)];
      if (old === undefined || patch.column + written.length > width) throw misfit();
      const samples = expandRow(old).toSpliced(patch.column, written.length, ...written);
      rows[patch.row + offset] = formatRow(samples, cells);
    }
    return rows;
  };
  const descend = (parent: Json | undefined, [key, ...deeper]: string[]): Json =>
    key === undefined
      ? patchRows(parent)
      : { ...(isObject(parent) ? parent : {}), [key]: descend(child(parent, key), deeper) };
  return descend(map, keys);
}
