import { Vector3 } from "three";
import { type Face, MeshBuilder, type Style } from "../nature/mesh-builder.ts";
import { hull } from "../nature/solids.ts";
import { block } from "./blocks.ts";

const finish = (usual: readonly string[], mottle = 0): Style => ({
  palette: { usual },
  shade: (_, facing) => 0.5 + 0.25 * facing.y,
  mottle,
});
const PLASTER = finish(["#b9ab8c", "#e6dcc2", "#f4eedc"]);
const TILES = finish(["#5f2c20", "#93452e", "#b5613f"], 0.08);
const TIMBER = finish(["#33231a", "#553a26", "#6d4d32"]);
const STONE = finish(["#64655f", "#97968b", "#c2beac"], 0.12);
const OPENING = finish(["#1c2026", "#2d343d"]);

/** Each building reaches this far under the ground, which is seldom level. */
const FOOTING = -1.5;

/** A profile of heights and distances south, drawn out from west to east. */
function extruded(west: number, east: number, profile: readonly (readonly [y: number, z: number])[]): Face[] {
  return hull([west, east].flatMap((x) => profile.map(([y, z]) => new Vector3(x, y, z))));
}

/** A cottage 8 m long and 6 m deep, with its door to the south. */
export function house(): MeshBuilder[] {
  const [near, far] = [new MeshBuilder(), new MeshBuilder()];
  for (const builder of [near, far]) {
    builder.add(block([-3.8, FOOTING, -2.7], [3.8, 0.45, 2.7]), STONE);
    // biome-ignore format: one corner of the gable to a pair
    builder.add(extruded(-3.7, 3.7, [[0.45, -2.6], [3.2, -2.6], [5.5, 0], [3.2, 2.6], [0.45, 2.6]]), PLASTER);
    for (const side of [-1, 1]) {
      // biome-ignore format: one corner of the slope to a pair
      builder.add(extruded(-4, 4, [[2.8, 3 * side], [3.05, 3 * side], [5.8, 0], [5.5, 0]]), TILES);
    }
  }
  near.add(block([1.8, 3.6, -1.5], [2.6, 5.8, -0.7]), STONE);
  near.add(block([-0.55, 0.1, 2.5], [0.55, 2.3, 2.74]), TIMBER);
  for (const z of [-2.6, 2.6]) {
    for (const x of [-3.65, 3.65])
      near.add(block([x - 0.13, 0.45, z - 0.1], [x + 0.13, 3.1, z + 0.1]), TIMBER);
    for (const x of [-2.1, 2.1]) {
      near.add(block([x - 0.6, 1.2, z - 0.04], [x + 0.6, 2.4, z + 0.04]), TIMBER);
      near.add(block([x - 0.46, 1.34, z - 0.07], [x + 0.46, 2.26, z + 0.07]), OPENING);
    }
  }
  return [near, far];
}

const SIDES = 12;

/** The corners of some rings, each a height and a radius, between two of the tower's edges. */
function rings(
  profile: readonly (readonly [y: number, radius: number])[],
  first = 0,
  last = SIDES - 1,
): Vector3[] {
  const angles = Array.from(
    { length: last - first + 1 },
    (_, at) => ((first + at + 0.5) / SIDES) * 2 * Math.PI,
  );
  return profile.flatMap(([y, radius]) =>
    angles.map((a) => new Vector3(Math.sin(a) * radius, y, Math.cos(a) * radius)),
  );
}

/** A round tower 5 m wide and 12 m high, with battlements, and its door to the south. */
export function tower(): MeshBuilder[] {
  const [near, far] = [new MeshBuilder(), new MeshBuilder()];
  const radiusAt = (y: number) => 2.45 - 0.035 * y;
  const courses = [FOOTING, 1.6, 3.2, 4.8, 6.4, 8, 9.6];
  for (const [course, top] of courses.slice(1).entries()) {
    near.add(hull(rings([courses[course] ?? 0, top].map((y) => [y, radiusAt(y)]))), STONE);
  }
  far.add(hull(rings([FOOTING, 9.6].map((y) => [y, radiusAt(y)]))), STONE);
  for (const builder of [near, far]) {
    // biome-ignore format: one ring to a pair
    builder.add(hull(rings([[9.6, radiusAt(9.6)], [10.2, 2.5], [11.1, 2.5]])), STONE);
    for (let side = 0; side < SIDES; side += 2) {
      // biome-ignore format: one ring to a pair
      builder.add(hull(rings([[11.1, 2.05], [11.1, 2.5], [12, 2.05], [12, 2.5]], side, side + 1)), STONE);
    }
  }
  near.add(block([-0.5, 0, 2], [0.5, 2.2, 2.42]), TIMBER);
  for (const y of [4.2, 7.4]) {
    const out = radiusAt(y) - 0.04;
    near.add(block([-0.12, y, -out], [0.12, y + 1.1, out]), OPENING);
    near.add(block([-out, y, -0.12], [out, y + 1.1, 0.12]), OPENING);
  }
  return [near, far];
}
