import { Vector3 } from "three";
import { seeded } from "../random.ts";
import { branches } from "./branches.ts";
import { type Face, MeshBuilder, type Style } from "./mesh-builder.ts";
import { around, centreOf, type Knot, limb, twoSided } from "./solids.ts";

const HEIGHT = 0.8;
const TWIGS: Style = {
  palette: { usual: ["#54463a", "#8a755a", "#b39e78"] },
  shade: ({ y }) => 0.15 + y / HEIGHT,
};
const LEAVES: Style = {
  palette: { usual: ["#5c6446", "#848c5c", "#b0b27c"], rare: ["#7a5232", "#a87a40", "#d0a85c"] },
  mottle: 0.15,
  flutter: 0.01,
  shade: ({ y }) => 0.1 + y / HEIGHT,
  normal: (corner) =>
    corner
      .clone()
      .setY(corner.y + 0.6)
      .normalize(),
};

/** A twiggy shrub with sparse, grey-green leaves: fine, then coarse. */
export function bushDry(): MeshBuilder[] {
  const [fine, coarse] = [new MeshBuilder(HEIGHT, 0.025), new MeshBuilder(HEIGHT, 0.025)];
  const random = seeded(2);
  const leaf = (at: Vector3, size: number): Face[] => {
    const way = around(random(0, 1), 1, random(0.1, 1.2)).setLength(size);
    const across = new Vector3(way.z, random(-0.5, 0.5) * size, -way.x).setLength(0.32 * size);
    return twoSided([[at, at.clone().add(way).add(across), at.clone().add(way).sub(across)]]);
  };
  for (let stem = 0; stem < 9; stem++) {
    const way = around(stem * 0.382, 1, 0.55 + 0.22 * stem).normalize();
    for (const { knots, depth } of branches([0, -0.12, 0, 0.03], way, 0.85, 1, seeded(stem + 20))) {
      const [foot, elbow, tip] = knots as [Knot, Knot, Knot];
      fine.add(limb(knots, 3), TWIGS);
      if (depth === 0) coarse.add(limb([foot, tip], 3), TWIGS);
      const along = (share: number) => centreOf(elbow).lerp(centreOf(tip), share);
      for (let index = 0; index < 10; index++) fine.add(leaf(along(index / 9), 0.11), LEAVES);
      for (const share of [0.1, 0.7]) coarse.add(leaf(along(share), 0.25), LEAVES);
    }
  }
  return [fine, coarse];
}
