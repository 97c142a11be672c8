import type { Vector3Like } from "three";

/** A map's heights on a grid that spans it, north row first. */
export interface Relief {
  readonly heights: Float32Array;
  readonly columns: number;
  readonly rows: number;
  /** Metres between samples, east and south. */
  readonly spacing: readonly [number, number];
}

/** How much a shadow's edge blurs for each metre from what casts it. */
const PENUMBRA = 0.05;
/** Half the sides of the squares, in samples, whose mean height tells a hollow. */
const REACHES = [2, 6, 18, 54];
const OCCLUSION_GAIN = 2.2;

/**
 * How far each sample lies in the land's own shadow, from 0 to 1. One sweep away from the sun carries the shadow's
 * ceiling from each line of samples to the next.
 */
export function shadowsOf({ heights, columns, rows, spacing }: Relief, sun: Vector3Like): Float32Array {
  const shadows = new Float32Array(heights.length);
  const [east, south] = [sun.x / spacing[0], sun.z / spacing[1]];
  const byColumns = Math.abs(east) > Math.abs(south);
  const [toward, sideways] = byColumns ? [east, south] : [south, east];
  if (toward === 0) return shadows;
  const [lines, length, lineStride, stride] = byColumns
    ? [columns, rows, 1, columns]
    : [rows, columns, columns, 1];
  const [drift, fall, run] = [sideways, sun.y, Math.hypot(sun.x, sun.z)].map(
    (it) => it / Math.abs(toward),
  ) as [number, number, number];
  const [shift, share] = [Math.floor(drift), drift - Math.floor(drift)];
  const line = () => ({ ceiling: new Float32Array(length), away: new Float32Array(length) });
  let [before, now] = [line(), line()];
  for (let step = 0; step < lines; step++) {
    const start = (toward > 0 ? lines - 1 - step : step) * lineStride;
    for (let along = 0; along < length; along++) {
      const from = along + shift;
      const height = heights[start + along * stride] ?? 0;
      const hasBefore = step > 0 && from >= 0 && from + share <= length - 1;
      const ceiling = hasBefore ? between(before.ceiling, from, share) - fall : height;
      const away = ceiling > height ? between(before.away, from, share) + run : 0;
      now.ceiling[along] = Math.max(ceiling, height);
      now.away[along] = away;
      if (away > 0)
        shadows[start + along * stride] = Math.min((ceiling - height) / (0.5 * run + PENUMBRA * away), 1);
    }
    [before, now] = [now, before];
  }
  return shadows;
}

function between(values: Float32Array, index: number, share: number): number {
  const first = values[index] ?? 0;
  return share === 0 ? first : first + ((values[index + 1] ?? first) - first) * share;
}

/** How much of the sky the land round each sample hides, from 0 to 1. It is 0 on any even slope. */
export function occlusionOf({ heights, columns, rows, spacing }: Relief): Float32Array {
  const [occlusion, sums, width] = [
    new Float32Array(heights.length),
    summedAreas(heights, columns, rows),
    columns + 1,
  ];
  for (const reach of REACHES) {
    const perMetre = OCCLUSION_GAIN / (reach * Math.max(...spacing));
    for (let row = 0, at = 0; row < rows; row++) {
      // The square narrows at the map's edges, to stay centred.
      const down = Math.min(reach, row, rows - 1 - row);
      const north = (row - down) * width;
      const south = (row + down + 1) * width;
      for (let column = 0; column < columns; column++, at++) {
        const across = Math.min(reach, column, columns - 1 - column);
        const west = column - across;
        const east = column + across + 1;
        const sum =
          (sums[south + east] ?? 0) -
          (sums[south + west] ?? 0) -
          (sums[north + east] ?? 0) +
          (sums[north + west] ?? 0);
        const sunk = sum / ((2 * across + 1) * (2 * down + 1)) - (heights[at] ?? 0);
        occlusion[at] = (occlusion[at] ?? 0) + sunk * perMetre;
      }
    }
  }
  for (let at = 0; at < occlusion.length; at++) {
    const depth = Math.max(occlusion[at] ?? 0, 0);
    occlusion[at] = depth / (1 + depth);
  }
  return occlusion;
}

/** The sum of all the values north and west of each corner between them. */
function summedAreas(values: Float32Array, columns: number, rows: number): Float64Array {
  const sums = new Float64Array((columns + 1) * (rows + 1));
  for (let row = 0; row < rows; row++) {
    for (let column = 0, line = 0; column < columns; column++) {
      const above = row * (columns + 1) + column + 1;
      line += values[row * columns + column] ?? 0;
      sums[above + columns + 1] = (sums[above] ?? 0) + line;
    }
  }
  return sums;
}
