import { MathUtils, Vector3 } from "three";
import { seeded } from "../random.ts";
import { type Face, MeshBuilder, type Style } from "./mesh-builder.ts";
import { around, blob, type Knot, limb, twoSided, UP } from "./solids.ts";

const HEIGHT = 8;
const CROWN = new Vector3(0.85, 6.5, 0);
const FRONDS = ["#27523a", "#35753c", "#529a3e", "#80b946", "#b5d25e"];
const DRY = ["#6b5436", "#94773f", "#bda05a"];
const NUTS: Style = {
  palette: { usual: ["#4d4526", "#857a35"] },
  shade: (_, facing) => 0.5 + 0.5 * facing.y,
};

/** A coconut palm that leans and then rights itself, from its finest mesh to its coarsest. */
export function treePalm(): MeshBuilder[] {
  const fine = palm(12, 6, 15, (frond) => feathered(frond, 11));
  for (const turn of [0.1, 0.4, 0.75])
    fine.add(blob([...around(turn, 0.24, -0.3).add(CROWN).toArray(), 0.17], false), NUTS);
  return [
    fine,
    palm(4, 4, 12, (frond) => strap(frond, 3)),
    palm(2, 3, 8, (frond) => strap(frond, 2)),
    palm(1, 3, 6, (frond) => strap(frond, 1)),
  ];
}

/** `rise` is its angle at the crown, in radians, from which it arches over. */
interface Frond {
  readonly turn: number;
  readonly rise: number;
  readonly length: number;
}

function palm(joints: number, sides: number, fronds: number, shape: (frond: Frond) => Face[]): MeshBuilder {
  const builder = new MeshBuilder(HEIGHT, 0.22);
  const knotAt = (share: number, swell = 1): Knot => [
    CROWN.x * Math.sin((Math.max(share, 0) * Math.PI) / 2) ** 2,
    CROWN.y * share,
    0,
    swell * (0.16 + 0.16 * (1 - share) ** 4),
  ];
  for (let joint = 0; joint < joints; joint++) {
    const [from, to] = [joint === 0 ? -0.08 : joint / joints, (joint + 1) / joints];
    builder.add(limb([knotAt(from, joints > 4 ? 0.86 : 1), knotAt(to + 0.005, 1.08)], sides), {
      palette: { usual: ["#63523f", "#8f785a", "#b9a27c"] },
      mottle: 0.06,
      shade: ({ y }) => 0.3 + 0.5 * MathUtils.inverseLerp(from, to, y / CROWN.y),
    });
  }
  const random = seeded(5);
  for (let index = 0; index < fronds; index++) {
    const age = index / (fronds - 1);
    const frond = { turn: index * 0.382, rise: MathUtils.lerp(1.3, -0.25, age), length: random(2.8, 3.3) };
    const isDry = fronds > 10 && index === fronds - 1;
    builder.add(twoSided(shape(isDry ? { ...frond, rise: -0.7, length: 2.2 } : frond)), {
      palette: isDry ? { usual: DRY } : { usual: FRONDS, rare: ["#3f5636", "#7f9a3c", "#c9c95c"] },
      mottle: 0.04,
      flutter: 0.05,
      shade: (corner) => 0.42 - 0.3 * age + 0.17 * corner.distanceTo(CROWN),
      normal: (_, facing) =>
        facing
          .clone()
          .multiplyScalar(facing.y < 0 ? -0.7 : 1)
          .addScaledVector(UP, 0.5)
          .normalize(),
    });
  }
  return builder;
}

/** A point `along` its rib from 0 to 1, and `side` metres out on a leaflet, which droops. */
function pointOf({ turn, rise, length }: Frond, along: number, side = 0): Vector3 {
  const bend = 1.25;
  const angle = rise - bend * along;
  const out = ((Math.sin(rise) - Math.sin(angle)) * length) / bend;
  const up = ((Math.cos(angle) - Math.cos(rise)) * length) / bend;
  return around(turn, out, up - 0.55 * Math.abs(side))
    .add(around(turn + 0.25, side))
    .add(CROWN);
}

const widthAt = (along: number) => 0.62 * Math.sin(Math.PI * (0.16 + 0.76 * along));

function feathered(frond: Frond, leaflets: number): Face[] {
  return Array.from({ length: leaflets }, (_, index) => index / leaflets).flatMap((along) =>
    [-1, 1].map(
      (side): Face => [
        pointOf(frond, along),
        pointOf(frond, along + 1.15 / leaflets),
        pointOf(frond, along + 1.9 / leaflets, side * widthAt(along)),
      ],
    ),
  );
}

/** The whole frond as one folded leaf. */
function strap(frond: Frond, pieces: number): Face[] {
  const at = (along: number, side: number) => pointOf(frond, along, 0.75 * side * widthAt(along));
  if (pieces === 1) return [[at(0, 0), at(0.9, -2), at(0.9, 2)]];
  return Array.from({ length: pieces }, (_, index) => index / pieces).flatMap((from) => {
    const to = from + 1 / pieces;
    return [-1, 1].flatMap((side): Face[] => [
      [at(from, 0), at(to, 0), at(from === 0 ? to : from, side)],
      ...(from > 0 && to < 0.99 ? [[at(from, side), at(to, 0), at(to, side)] as const] : []),
    ]);
  });
}
