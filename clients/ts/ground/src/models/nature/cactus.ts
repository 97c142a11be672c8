import { Quaternion, Vector3 } from "three";
import { MeshBuilder, type Style } from "./mesh-builder.ts";
import { around, centreOf, type Knot, loft, ring, UP } from "./solids.ts";

const HEIGHT = 3.5;
const SKIN = {
  usual: ["#2c4a38", "#42694a", "#628c58", "#8fb070"],
  rare: ["#3f4c34", "#64743f", "#8c9a52", "#b8bb76"],
};
const TRUNK: Knot[] = [
  [0, -0.4, 0, 0.22],
  [0, 0.9, 0, 0.29],
  [0, 2.3, 0, 0.29],
  [0, 3.2, 0, 0.25],
  [0, 3.42, 0, 0.16],
];
/** Which way each arm points, the heights of its shoulder and its tip, and the copies that have it. */
const ARMS = [
  { turn: 0, from: 1.25, to: 2.65, seeds: [0, 0.88] },
  { turn: 0.47, from: 1.7, to: 2.95, seeds: [0, 0.62] },
  { turn: 0.72, from: 1.4, to: 2.1, seeds: [0.4, 0.8] },
] as const;

/** A saguaro with up to three arms: ribbed, then plain, then its trunk alone. */
export function cactus(): MeshBuilder[] {
  const grow = (stems: readonly (readonly [Knot[], Style["seeds"]?])[], sides: number, groove: number) =>
    stems.reduce(
      (builder, [knots, seeds]) => addStem(builder, knots, sides, groove, seeds),
      new MeshBuilder(HEIGHT, 0.02),
    );
  const stems = [[TRUNK] as const, ...ARMS.map((arm) => [armOf(arm), arm.seeds] as const)];
  return [
    grow(stems, 16, 0.2),
    grow(stems, 5, 0),
    grow([[TRUNK.filter((_, index) => index % 3 === 0)]], 4, 0),
  ];
}

function armOf({ turn, from, to }: (typeof ARMS)[number]): Knot[] {
  const at = (out: number, y: number, radius: number): Knot => [...around(turn, out, y).toArray(), radius];
  return [
    at(0.1, from, 0.14),
    at(0.52, from + 0.04, 0.18),
    at(0.74, from + 0.32, 0.2),
    at(0.77, to - 0.2, 0.19),
    at(0.77, to - 0.05, 0.12),
  ];
}

/** A tube with a rounded tip, whose every other corner sinks into a dark groove. */
function addStem(
  builder: MeshBuilder,
  knots: readonly Knot[],
  sides: number,
  groove: number,
  seeds: Style["seeds"],
): MeshBuilder {
  const grooves = new Set<Vector3>();
  const rings = knots.map((knot, level) => {
    const heading = centreOf(knots[level + 1] ?? knot).sub(centreOf(knots[level - 1] ?? knot));
    const tilt = new Quaternion().setFromUnitVectors(UP, heading.normalize());
    return ring(sides, (turn, index) => {
      const sunk = groove * (index % 2);
      const corner = around(turn, knot[3] * (1 - sunk))
        .applyQuaternion(tilt)
        .add(centreOf(knot));
      if (sunk > 0) grooves.add(corner);
      return corner;
    });
  });
  const tip = knots.slice(-1).map((knot) => centreOf(knot).add(new Vector3(0, 0.07, 0)));
  return builder.add(loft([...rings, tip]), {
    palette: SKIN,
    seeds,
    shade: (corner) => 0.3 * (corner.y / HEIGHT) + (grooves.has(corner) ? 0.1 : 0.42 + groove),
  });
}
