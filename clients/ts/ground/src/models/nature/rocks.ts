import { MathUtils, Triangle, Vector3 } from "three";
import { ROCK_SIZES } from "../placement.ts";
import { seeded } from "../random.ts";
import { type Face, MeshBuilder, type Style } from "./mesh-builder.ts";
import { around, hull, ring } from "./solids.ts";

const STONE = {
  usual: ["#5f646a", "#7f8484", "#9ca097", "#b7b8aa", "#d2d2c0"],
  rare: ["#5a6558", "#7d8374", "#9a9c88", "#8ea65c", "#8cb04c"],
};

/** One block of a rock. Its `layers` are rings of corners from the bottom up. */
interface Stone {
  readonly seed: number;
  readonly at: readonly [x: number, z: number];
  readonly size: readonly [x: number, y: number, z: number];
  /** How much its top rises toward +x. */
  readonly tilt: number;
  readonly layers: readonly (readonly [corners: number, radius: number, height: number])[];
  readonly seeds?: Style["seeds"];
}

const LUMP = [
  [5, 1, 0.12],
  [5, 0.92, 0.62],
  [4, 0.55, 1],
] as const;
const SLAB = [
  [6, 1, 0.3],
  [5, 0.84, 1],
] as const;
const PEBBLE = [
  [4, 1, 0.2],
  [3, 0.62, 1],
] as const;
/** How far under its origin a stone ends, as a share of its radius. */
const ROOT = 0.7;

export const rockBoulder = () =>
  rock([
    { seed: 3, at: [0, 0], size: ROCK_SIZES.rockBoulder, tilt: 0.16, layers: LUMP },
    { seed: 8, at: [-0.85, 0.5], size: [0.58, 0.68, 0.55], tilt: 0.2, layers: LUMP, seeds: [0, 0.65] },
    { seed: 5, at: [0.75, 0.95], size: [0.28, 0.24, 0.24], tilt: 0, layers: PEBBLE, seeds: [0, 0.4] },
    { seed: 6, at: [0.9, -0.7], size: [0.42, 0.42, 0.36], tilt: -0.2, layers: PEBBLE, seeds: [0.45, 1] },
  ]);

export const rockFlat = () =>
  rock([
    { seed: 12, at: [0, 0], size: ROCK_SIZES.rockFlat, tilt: 0.09, layers: SLAB },
    { seed: 14, at: [0.3, -0.15], size: [0.72, 0.66, 0.58], tilt: 0.12, layers: SLAB, seeds: [0, 0.45] },
    { seed: 17, at: [-0.8, 0.75], size: [0.62, 0.22, 0.5], tilt: -0.05, layers: SLAB, seeds: [0.3, 1] },
    { seed: 19, at: [0.95, 0.95], size: [0.25, 0.18, 0.22], tilt: 0, layers: PEBBLE, seeds: [0, 0.7] },
  ]);

/** Chamfered, then plain, then its first stone alone. */
function rock(stones: readonly Stone[]): MeshBuilder[] {
  const carve = (chosen: readonly Stone[], shape: (stone: Stone) => Face[]) =>
    chosen.reduce((builder, stone) => builder.add(shape(stone), weathered(stone)), new MeshBuilder());
  return [
    carve(stones, (stone) => (stone.layers === PEBBLE ? block(stone) : chamfered(block(stone)))),
    carve(stones, block),
    carve(stones.slice(0, 1), (stone) => block({ ...stone, layers: PEBBLE })),
  ];
}

function block({ seed, at, size, tilt, layers }: Stone): Face[] {
  const random = seeded(seed);
  const corners = layers.flatMap(([count, radius, height]) => {
    const start = random(0, 1);
    return ring(count, (turn) => {
      const corner = around(start + turn + random(-0.04, 0.04), radius * random(0.88, 1.1), height);
      corner.multiply(new Vector3(...size));
      return corner.setY(corner.y + (tilt * corner.x + random(-0.07, 0.07) * size[1]) * height);
    });
  });
  const root = corners
    .slice(0, layers[0]?.[0])
    .map(({ x, z }) => new Vector3(x * 0.8, -ROOT * size[0], z * 0.8));
  return hull([...corners, ...root].map((corner) => corner.add(new Vector3(at[0], 0, at[1]))));
}

/** Cuts each edge back, to catch the light. */
function chamfered(faces: readonly Face[]): Face[] {
  return hull(
    faces.flatMap((face) => {
      const middle = new Triangle(...face).getMidpoint(new Vector3());
      return face.map((corner) => corner.clone().lerp(middle, 0.13));
    }),
  );
}

function weathered({ at, size, seeds }: Stone): Style {
  return {
    palette: STONE,
    mottle: 0.02,
    seeds,
    clump: { centre: new Vector3(at[0], 0, at[1]), freedom: 0.4 },
    shade: ({ y }, facing) => 0.27 + 0.35 * MathUtils.smoothstep(y / size[1], -0.2, 0.9) + 0.25 * facing.y,
  };
}
