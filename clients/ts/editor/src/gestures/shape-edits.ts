import type { Edit, Spot } from "@spawnite/client";
import { type Brush, maskOf } from "../state/brush.ts";
import { rounded } from "../state/numbers.ts";
import { BUILT_IN_STAMPS } from "../state/tool-settings.ts";

/** The height of the ground at a spot, with no preview on it. */
export type HeightOf = (spot: Spot) => number;

/** A ramp, a road or a river. */
export function lineEdit(brush: Brush, points: readonly Spot[]): Edit {
  const { tool, lineRadius: radius, falloff } = brush;
  const line = { along: [...points], radius, falloff, where: maskOf(brush) };
  if (tool === "road") return { tool, ...line, maxGrade: brush.maxGrade, material: brush.roadMaterial };
  if (tool === "river") return { tool, ...line, depth: brush.depth, material: brush.riverMaterial };
  return { tool: "ramp", ...line };
}

export function stampEdit(brush: Brush, at: Spot, heightOf: HeightOf): Edit {
  const { stamp, stampHeight: height, stampYaw: yaw, stampMode: mode } = brush;
  const seed = BUILT_IN_STAMPS.includes(stamp) ? brush.seed : undefined;
  const level = mode === "add" ? undefined : rounded(heightOf(at));
  return { tool: "stamp", ...patch(brush, at), stamp, height, yaw, mode, level, seed };
}

export function copyEdit(brush: Brush, from: Spot, to: Spot, heightOf: HeightOf): Edit {
  const height = brush.lift ? rounded(rimHeight(brush, to, heightOf) - rimHeight(brush, from, heightOf)) : 0;
  return { tool: "copy", ...patch(brush, from), to, yaw: brush.copyYaw, mirror: brush.mirror, height };
}

function patch(brush: Brush, at: Spot) {
  const { patchRadius: radius, falloff, shape } = brush;
  return { at, radius, falloff, shape, where: maskOf(brush) };
}

const RIM_SAMPLES = 16;

/** The mean height round a patch. Matching the middles instead would sink a hill to its top. */
function rimHeight({ patchRadius, shape }: Brush, [x = 0, z = 0]: Spot, heightOf: HeightOf): number {
  let sum = 0;
  for (let index = 0; index < RIM_SAMPLES; index++) {
    const angle = (2 * Math.PI * index) / RIM_SAMPLES;
    const [east, south] = [Math.cos(angle), Math.sin(angle)];
    const reach = patchRadius / (shape === "square" ? Math.max(Math.abs(east), Math.abs(south)) : 1);
    sum += heightOf([x + east * reach, z + south * reach]);
  }
  return sum / RIM_SAMPLES;
}
