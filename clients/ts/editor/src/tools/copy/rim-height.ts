import type { Spot } from "@spawnite/client";
import type { Footprint } from "../../toolkit/footprint.ts";

const SAMPLES = 16;

/** The mean height round a patch. Matching the middles instead would sink a hill to its top. */
export function rimHeight(
  { radius = 0, shape }: Footprint,
  [x, z]: Spot,
  heightAt: (spot: Spot) => number,
): number {
  let sum = 0;
  for (let index = 0; index < SAMPLES; index++) {
    const angle = (2 * Math.PI * index) / SAMPLES;
    const [east, south] = [Math.cos(angle), Math.sin(angle)];
    const reach = radius / (shape === "square" ? Math.max(Math.abs(east), Math.abs(south)) : 1);
    sum += heightAt([x + east * reach, z + south * reach]);
  }
  return sum / SAMPLES;
}
