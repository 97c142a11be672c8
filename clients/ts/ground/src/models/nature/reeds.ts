import type { Vector3 } from "three";
import { seeded } from "../random.ts";
import { type Face, MeshBuilder, type Style } from "./mesh-builder.ts";
import { around, type Knot, limb, twoSided } from "./solids.ts";

const HEIGHT = 1.7;
const LEAVES: Style = {
  palette: {
    usual: ["#33502f", "#557a38", "#85a247", "#c0c46c"],
    rare: ["#55532f", "#8a8040", "#bba75c", "#e0cf8c"],
  },
  mottle: 0.07,
  flutter: 0.008,
  shade: ({ y }) => 0.1 + (0.9 * y) / HEIGHT,
  normal: (corner) => corner.clone().setY(0.7).normalize(),
};
const HEADS: Style = { palette: { usual: ["#46301f", "#704c2c"] }, flutter: 0.008, shade: () => 0.6 };

/** A clump of bulrushes: fine, then coarse. */
export function reeds(): MeshBuilder[] {
  const [fine, coarse] = [new MeshBuilder(HEIGHT, 0.09), new MeshBuilder(HEIGHT, 0.09)];
  const random = seeded(7);
  for (let index = 0; index < 34; index++) {
    const foot = around(index * 0.382, 0.42 * Math.sqrt((index + 0.5) / 34), -0.2);
    const [turn, height, lean] = [index * 0.382 + random(-0.2, 0.2), random(1.1, 1.75), random(0.08, 0.42)];
    const at = (share: number, side: number) =>
      around(turn, lean * share ** 3, height * share)
        .add(around(turn + 0.25, side))
        .add(foot);
    const blade: Face[] = [
      [at(0, -0.02), at(0, 0.02), at(0.65, 0.026)],
      [at(0, -0.02), at(0.65, 0.026), at(0.65, -0.026)],
      [at(0.65, -0.026), at(0.65, 0.026), at(1, 0)],
    ];
    fine.add(twoSided(blade), LEAVES);
    if (index % 2 === 0) coarse.add(twoSided([[at(0, -0.07), at(0, 0.07), at(1, 0)]]), LEAVES);
  }
  for (let index = 0; index < 6; index++) {
    const top: Vector3 = around(index * 0.382 + 0.1, random(0.12, 0.45), random(1.35, HEIGHT));
    const knot = (drop: number, radius: number): Knot => {
      const share = 0.6 + 0.4 * (1 - drop / top.y);
      return [top.x * share, top.y - drop, top.z * share, radius];
    };
    fine.add(limb([knot(top.y + 0.2, 0.014), knot(-0.08, 0.004)], 3), LEAVES);
    fine.add(limb([knot(0.3, 0.008), knot(0.27, 0.032), knot(0.07, 0.032), knot(0.04, 0.006)], 4), HEADS);
    if (index < 3) coarse.add(limb([knot(0.3, 0.04), knot(0.04, 0.03)], 3), HEADS);
  }
  return [fine, coarse];
}
