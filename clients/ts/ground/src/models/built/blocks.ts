import { Vector3 } from "three";
import type { Face } from "../nature/mesh-builder.ts";
import { hull } from "../nature/solids.ts";
import type { Random } from "../random.ts";

type Corner = readonly [x: number, y: number, z: number];

const SIGNS = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => new Vector3(x, y, z))));

/** A box between two corners. `bevel` cuts back the rim of its two faces along `axis`, and `wobble` moves each corner. */
export function block(
  least: Corner,
  most: Corner,
  { bevel = 0, axis = "z", wobble }: { bevel?: number; axis?: "y" | "z"; wobble?: () => number } = {},
): Face[] {
  const middle = new Vector3(...least).add(new Vector3(...most)).multiplyScalar(0.5);
  const half = new Vector3(...most).sub(middle);
  const corners = SIGNS.flatMap((signs) => {
    const corner = half.clone().multiply(signs).add(middle);
    if (wobble) corner.add(new Vector3(wobble(), wobble(), wobble()));
    if (bevel === 0) return [corner];
    const [rim, face] = [corner.clone(), corner.clone().addScaledVector(signs, -bevel)];
    [rim[axis], face[axis]] = [face[axis], rim[axis]];
    return [rim, face];
  });
  return hull(corners);
}

/** Cuts a length into about so many uneven parts. */
export function parts(from: number, to: number, count: number, random: Random): [from: number, to: number][] {
  const cuts = Array.from({ length: count + 1 }, (_, cut) => {
    const shift = cut === 0 || cut === count ? 0 : random(-0.24, 0.24);
    return from + ((cut + shift) / count) * (to - from);
  });
  return cuts.slice(1).map((end, cut) => [cuts[cut] ?? from, end]);
}
