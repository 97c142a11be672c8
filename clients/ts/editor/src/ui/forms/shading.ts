import type { Schemas } from "@spawnite/client";

const WATER = [38, 112, 160];
/** Slopes are drawn this much steeper, or gentle land would look flat from above. */
const EXAGGERATION = 1.6;
/** The share of the light that does not come from the sun. */
const AMBIENT = 0.35;

/** A sketch's RGBA pixels: its materials lit from the north-west, under its sea. */
export function shaded({ side, rows, heights, materials, colours, sea, facts }: Schemas["Sketch"]) {
  const pixels = new Uint8ClampedArray(side * rows * 4).fill(255);
  const palette = colours.map((hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)));
  const spacing = (2 * facts.extent) / Math.max(side, rows);
  const inside = (index: number, count: number) => Math.min(Math.max(index, 0), count - 1);
  const heightAt = (column: number, row: number) =>
    heights[inside(row, rows) * side + inside(column, side)] ?? 0;
  for (let at = 0; at < side * rows; at++) {
    const [column, row] = [at % side, Math.floor(at / side)];
    const east = (EXAGGERATION * (heightAt(column + 1, row) - heightAt(column - 1, row))) / (2 * spacing);
    const south = (EXAGGERATION * (heightAt(column, row + 1) - heightAt(column, row - 1))) / (2 * spacing);
    const sun = Math.max((1 + (east + south) * Math.SQRT1_2) / Math.hypot(east, south, 1), 0);
    const light = AMBIENT + (1 - AMBIENT) * sun;
    const depth = sea - heightAt(column, row);
    const wet = depth > 0 ? 0.45 + (0.5 * depth) / (depth + spacing) : 0;
    const colour = palette[materials[at] ?? 0] ?? [];
    pixels.set(
      WATER.map((water, channel) => (colour[channel] ?? 0) * light * (1 - wet) + water * wet),
      at * 4,
    );
  }
  return pixels;
}
