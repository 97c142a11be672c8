import { BufferAttribute, BufferGeometry, MathUtils } from "three";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";
import type { EdgePoint } from "./edge.ts";

const RINGS = 44;
/** Even a flat map has low hills on its horizon. */
const LEAST_RELIEF_METRES = 45;
const LEAST_SCALE_METRES = 400;
const noise = new ImprovedNoise();

/** Rings of ground that leave the map's edge at its height and in its colours, and roll on into hills or under the sea. */
export function countryRound(edge: readonly EdgePoint[], sea: number): BufferGeometry {
  const [xs, zs, heights] = [
    edge.map(({ x }) => x),
    edge.map(({ z }) => z),
    edge.map(({ height }) => height),
  ];
  const spread = (values: number[]) => Math.max(...values) - Math.min(...values);
  const [middleX, middleZ] = [Math.min(...xs) + spread(xs) / 2, Math.min(...zs) + spread(zs) / 2];
  const size = Math.max(spread(xs), spread(zs));
  const scale = Math.max(size, LEAST_SCALE_METRES);
  const relief = Math.max(0.8 * spread(heights), LEAST_RELIEF_METRES);
  const isInland = heights.every((height) => height >= sea);
  const channels = [
    heights,
    ...(["r", "g", "b"] as const).map((part) => edge.map(({ colour }) => colour[part])),
  ];
  const [positions, colours, indices]: [number[], number[], number[]] = [[], [], []];
  for (let ring = 0; ring <= RINGS; ring++) {
    const share = ring / RINGS;
    const out = scale * (0.25 * share + 2.5 * share ** 2.5 + 40 * share ** 14);
    const reach = Math.min((0.2 * out) / size, 1 / 14) * edge.length;
    const [levels = [], ...tints] = channels.map((values, channel) =>
      smoothed(values, channel === 0 ? 0.6 * reach : Math.min(3 * reach, edge.length / 6)),
    );
    for (const [index, point] of edge.entries()) {
      const grown = 1 + out / Math.hypot(point.x - middleX, point.z - middleZ);
      const [x, z] = [middleX + (point.x - middleX) * grown, middleZ + (point.z - middleZ) * grown];
      // Or a coast would run dead straight to the horizon.
      const bays = isInland ? 0 : baysAt(x / scale, z / scale) * MathUtils.smoothstep(out / scale, 0, 0.3);
      const level = levels[(index + Math.round(0.05 * bays * edge.length) + edge.length) % edge.length] ?? 0;
      const dry = isInland ? 1 : MathUtils.smoothstep(level - sea, 0, 0.05 * spread(heights));
      // Low beside the map, so that an eye outside it still sees in.
      const rise = hillsAt(x / scale, z / scale) - 0.75 * (1 - MathUtils.smoothstep(out / scale, 0.3, 1.4));
      const height = level + relief * rise * dry * MathUtils.smoothstep(out / scale, 0, 0.45);
      const shore = sea + 0.3 * (level - sea);
      positions.push(x, level < sea ? level - 0.01 * out : isInland ? height : Math.max(height, shore), z);
      for (const tint of tints) colours.push(tint[index] ?? 0);
      const [here, next] = [ring * edge.length + index, ring * edge.length + ((index + 1) % edge.length)];
      if (ring < RINGS)
        indices.push(here, next, here + edge.length, next, next + edge.length, here + edge.length);
    }
  }
  const geometry = new BufferGeometry().setIndex(indices);
  geometry.setAttribute("position", new BufferAttribute(Float32Array.from(positions), 3));
  geometry.setAttribute("color", new BufferAttribute(Float32Array.from(colours), 3));
  geometry.computeVertexNormals();
  return geometry;
}

/** Within about ±1. */
function baysAt(x: number, z: number): number {
  return noise.noise(1.3 * x, 1.3 * z, 7.5) + 0.5 * noise.noise(4.1 * x, 4.1 * z, 3.5);
}

/** Ridges, from about 0 to 1. */
function hillsAt(x: number, z: number): number {
  const ridge = (frequency: number) => 1 - 2 * Math.abs(noise.noise(x * frequency, z * frequency, frequency));
  return (
    (0.75 + noise.noise(0.6 * x, 0.6 * z, 0.5)) * (0.6 * ridge(1.7) + 0.25 * ridge(4.3) + 0.1 * ridge(9.1))
  );
}

/** Two running means round a loop, which leave no creases. */
function smoothed(values: readonly number[], reach: number): readonly number[] {
  const half = Math.round(reach);
  const once = (loop: readonly number[]) => {
    const at = (index: number) => loop[(index + loop.length) % loop.length] ?? 0;
    let sum = 0;
    for (let index = -half - 1; index < half; index++) sum += at(index);
    return loop.map((_, index) => {
      sum += at(index + half) - at(index - half - 1);
      return sum / (2 * half + 1);
    });
  };
  return half === 0 ? values : once(once(values));
}
