import { Vector3 } from "three";
import { seeded } from "../random.ts";
import { Foliage } from "./foliage.ts";
import { type Face, MeshBuilder } from "./mesh-builder.ts";
import { around, type Knot, loft, onBlob, ring } from "./solids.ts";

const LEAVES = {
  palette: {
    usual: ["#2a5446", "#386f44", "#508e44", "#76ad4b", "#a3ca5c"],
    rare: ["#4a5236", "#66763a", "#8a9640", "#aeb04c", "#cdc866"],
  },
  flutter: 0.015,
  length: 0.3,
  count: 34,
  rise: 0.9,
};
const CLUMPS = [
  { knot: [0, 0.52, 0, 0.74] },
  { knot: [0.64, 0.26, 0.2, 0.55] },
  { knot: [-0.5, 0.24, 0.42, 0.52] },
  { knot: [-0.18, 0.2, -0.6, 0.5] },
  { knot: [0, -0.08, 0, 0.68] },
  { knot: [0.62, 0.1, -0.68, 0.34], seeds: [0, 0.55] },
  { knot: [-0.2, 1, 0.14, 0.38], seeds: [0.5, 0.9] },
] as const;
const FRUITS = [
  { seeds: [0, 0.16], palette: { usual: ["#a8232e", "#f0523f"] } },
  { seeds: [0.16, 0.28], palette: { usual: ["#e3a6bd", "#fff1f0"] } },
] as const;

/** A shrub about a metre tall, some with berries or blossom: fine, then coarse. */
export function bushRound(): MeshBuilder[] {
  const foliage = new Foliage(CLUMPS, LEAVES);
  const fine = foliage.addLeaves(foliage.addClumps(new MeshBuilder(1.2, 0.03), 0.7));
  for (const [sort, fruit] of FRUITS.entries()) {
    for (const [index, { knot }] of CLUMPS.slice(0, 4).entries()) {
      fine.add(berries(knot, sort * 4 + index), {
        ...fruit,
        shade: (_, facing) => 0.5 + 0.5 * facing.y,
        clump: foliage.styleOf({ knot }).clump,
        flutter: LEAVES.flutter,
      });
    }
  }
  return [fine, foliage.addClumps(new MeshBuilder(1.2, 0.03))];
}

function berries(knot: Knot, seed: number): Face[] {
  const random = seeded(seed);
  const spots = ring(4, (turn) => {
    const way = around(turn + random(0, 0.2), 1, random(0.15, 1.3)).normalize();
    return onBlob(knot, way.multiplyScalar(1.02));
  });
  return spots.flatMap((spot) =>
    loft([
      [new Vector3(0, -0.05, 0).add(spot)],
      ring(3, (turn) => around(turn, 0.06).add(spot)),
      [new Vector3(0, 0.05, 0).add(spot)],
    ]),
  );
}
