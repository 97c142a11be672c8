import { Vector3 } from "three";
import type { Random } from "../random.ts";
import { centreOf, type Knot } from "./solids.ts";

/** A crooked branch that tapers to a point, and the forks on it, each with how many forks deep it is. */
export function branches(
  foot: Knot,
  way: Vector3,
  length: number,
  forks: number,
  random: Random,
  depth = 0,
): { knots: Knot[]; depth: number }[] {
  const stray = (amount: number) =>
    new Vector3(random(-1, 1), random(-0.3, 1), random(-1, 1)).multiplyScalar(amount);
  const elbow = centreOf(foot).addScaledVector(way, 0.5 * length);
  const onward = way.clone().add(stray(0.55)).normalize();
  const middle: Knot = [...elbow.toArray(), 0.62 * foot[3]];
  const tip: Knot = [
    ...elbow
      .clone()
      .addScaledVector(onward, 0.5 * length)
      .toArray(),
    0.1 * foot[3],
  ];
  const own = { knots: [foot, middle, tip], depth };
  if (depth === forks) return [own];
  const fork = (share: number) => {
    const side = stray(1).projectOnPlane(way).setLength(0.85).add(way).normalize();
    const start: Knot = [...centreOf(foot).lerp(elbow, share).toArray(), 0.55 * foot[3]];
    return branches(start, side, 0.58 * length, forks, random, depth + 1);
  };
  return [own, ...fork(1), ...(depth === 0 ? fork(0.6) : [])];
}
