import { seeded } from "../random.ts";
import { branches } from "./branches.ts";
import { MeshBuilder, type Style } from "./mesh-builder.ts";
import { around, centreOf, type Knot, limb } from "./solids.ts";

const HEIGHT = 5.5;
const BLEACHED: Style = {
  palette: { usual: ["#4a423c", "#776c60", "#a39885", "#c7bea9"], rare: ["#2f2b29", "#4a433d", "#6e645a"] },
  mottle: 0.09,
  shade: ({ y }, facing) => 0.25 + 0.5 * (y / HEIGHT) + 0.15 * facing.y,
};
const TRUNK: Knot[] = [
  [0, -0.7, 0, 0.42],
  [0, 0.02, 0, 0.32],
  [0.04, 0.55, 0, 0.25],
  [0.17, 1.9, 0.06, 0.21],
  [-0.06, 3.1, 0.12, 0.15],
  [0.14, 4.2, -0.04, 0.09],
  [0.02, HEIGHT, -0.2, 0.01],
];
/** The trunk's knot that each grows from, its heading, its length, and the copies that have it. */
const BOUGHS = [
  [3, 0.02, 2.5, [0, 1]],
  [3, 0.42, 2.1, [0, 0.7]],
  [4, 0.68, 2.1, [0, 1]],
  [4, 0.25, 1.7, [0.3, 1]],
  [5, 0.52, 1.3, [0, 0.85]],
  [5, 0.9, 1.1, [0, 1]],
] as const;

/** A bare, weathered tree, from its finest mesh to its coarsest. */
export function treeDead(): MeshBuilder[] {
  const ends = (knots: Knot[]) => knots.filter((_, index) => index === 0 || index === knots.length - 1);
  const grow = (sides: number, forks: number, shape = (knots: Knot[]) => knots) => {
    const builder = new MeshBuilder(HEIGHT, 0.06).add(
      limb(shape(TRUNK), sides, sides > 4 ? 0.6 : 0),
      BLEACHED,
    );
    for (const [index, [level, turn, length, seeds]] of BOUGHS.entries()) {
      const from = TRUNK[level] ?? [0, 0, 0, 0];
      const foot: Knot = [...centreOf(from).toArray(), 0.68 * from[3]];
      for (const { knots, depth } of branches(
        foot,
        around(turn, 1, 0.75).normalize(),
        length,
        2,
        seeded(index + 3),
      )) {
        if (depth <= forks)
          builder.add(limb(shape(knots), depth === 0 && sides > 4 ? 5 : 3), { ...BLEACHED, seeds });
      }
    }
    return builder;
  };
  return [grow(8, 2), grow(4, 1), grow(3, 0, ends), grow(3, -1, ends)];
}
