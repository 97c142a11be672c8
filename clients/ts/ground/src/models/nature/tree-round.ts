import { Vector3 } from "three";
import { bark } from "./bark.ts";
import { Foliage } from "./foliage.ts";
import { MeshBuilder, type Style } from "./mesh-builder.ts";
import { around, blob, type Knot, limb, loft, ring } from "./solids.ts";

const LEAVES = {
  palette: {
    usual: ["#2c5a4e", "#3c7848", "#5c9a45", "#88b94d", "#b8d666"],
    rare: ["#75452f", "#ad602f", "#dc8c34", "#f2b442", "#fbd968"],
  },
  flutter: 0.035,
  length: 0.62,
  count: 15,
  rise: -1.5,
};
const BARK = bark(["#554a42", "#79634e", "#9c8464"], 3.4);

const TRUNK: Knot[] = [
  [0, -0.8, 0, 0.5],
  [0, 0.02, 0, 0.36],
  [0.04, 0.5, 0.02, 0.3],
  [0.22, 1.5, 0.06, 0.25],
  [0.16, 2.4, -0.04, 0.23],
  [-0.02, 3.4, -0.1, 0.17],
  [0.15, 4.9, 0, 0.09],
];
const BOUGHS: Knot[][] = [
  [
    [0.18, 1.9, 0.03, 0.16],
    [0.95, 2.75, 0.3, 0.13],
    [1.6, 4.1, 0.5, 0.07],
  ],
  [
    [0.14, 2.45, -0.04, 0.14],
    [-0.7, 3.1, 0.5, 0.11],
    [-1.35, 4.3, 0.85, 0.06],
  ],
];
/** Half of the trees have a low bough, with a clump of its own. */
const LOW_SEEDS = [0, 0.5] as const;
const LOW_BOUGH: Knot[] = [
  [0.2, 1.55, 0.04, 0.11],
  [-0.85, 2.05, -0.5, 0.08],
  [-1.75, 2.9, -0.95, 0.04],
];

const CLUMPS = [
  { knot: [0.15, 5.35, -0.05, 1.85] },
  { knot: [1.65, 4.1, 0.5, 1.5] },
  { knot: [-1.4, 4.3, 0.85, 1.5] },
  { knot: [-0.35, 4.05, -1.5, 1.5] },
  { knot: [0.25, 3.8, 1.6, 1.1] },
  { knot: [1.45, 4.9, -1.15, 1.15] },
  { knot: [-0.45, 6.5, 0.3, 1.05], seeds: [0.3, 0.8] },
  { knot: [2.2, 3.45, -0.5, 0.85], seeds: [0.6, 1] },
  { knot: [-1.8, 2.95, -0.95, 0.8], seeds: LOW_SEEDS },
] as const;
/** All the clumps as one, from afar. */
const MASS: Knot = [0.1, 4.6, 0, 2.7];

/** A broadleaf about 7 m tall, from its finest mesh to its coarsest. */
export function treeRound(): MeshBuilder[] {
  const foliage = new Foliage(CLUMPS, LEAVES);
  const begin = () => new MeshBuilder(7, 0.14);
  const wooded = (sides: number, flare: number) =>
    begin()
      .add(limb(TRUNK, sides, flare), BARK)
      .add(
        BOUGHS.flatMap((bough) => limb(bough, Math.ceil(sides * 0.6))),
        BARK,
      )
      .add(limb(LOW_BOUGH, 3), { ...BARK, seeds: LOW_SEEDS });
  const lit = foliage.styleOf({ knot: MASS });
  // Darker, for the shadows that the clumps cast on one another.
  const mass: Style = { ...lit, clump: undefined, shade: (...at) => lit.shade(...at) - 0.08 };
  const post = loft([ring(3, (turn) => around(turn, 0.5, -0.8)), [new Vector3(0, 6, 0)]]);
  const lozenge = loft([
    ring(4, (turn) => around(turn, 3, 3.3)),
    ring(4, (turn) => around(turn - 0.125, 2.1, 6.1)),
    [new Vector3(0, 7, 0)],
  ]);
  return [
    foliage.addLeaves(foliage.addClumps(wooded(8, 0.55), 0.9)),
    foliage.addClumps(wooded(4, 0)),
    begin().add(post, BARK).add(blob(MASS, false), mass),
    begin().add(post, BARK).add(lozenge, mass),
  ];
}
