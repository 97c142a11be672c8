import { ROCK_SIZES } from "@spawnite/ground/placement";
import type { Triangles } from "./chunks.ts";

type Corner = readonly [x: number, y: number, z: number];

/** Joins rings of as many corners, from the bottom up, and closes the top. */
function loft(rings: readonly (readonly Corner[])[]): Triangles {
  const sides = rings[0]?.length ?? 0;
  const top = (rings.length - 1) * sides;
  const indices: number[] = [];
  for (let at = 0; at < top; at++) {
    const next = at - (at % sides) + ((at + 1) % sides);
    indices.push(at, next, next + sides, at, next + sides, at + sides);
  }
  for (let at = 1; at < sides - 1; at++) indices.push(top, top + at, top + at + 1);
  return { positions: Float32Array.from(rings.flat(2)), indices: Uint32Array.from(indices) };
}

/** Turned on a lathe, from a profile of heights and radii. */
export function turned(sides: number, profile: readonly (readonly [y: number, radius: number])[]): Triangles {
  const angles = Array.from({ length: sides }, (_, side) => (side / sides) * 2 * Math.PI);
  return loft(
    profile.map(([y, radius]) => angles.map((a) => [Math.sin(a) * radius, y, Math.cos(a) * radius])),
  );
}

function block(
  [west = 0, bottom = 0, north = 0]: readonly number[],
  max: readonly number[],
  southTop?: number,
) {
  const [east = 0, top = 0, south = 0] = max;
  const ring = (atNorth: number, atSouth: number): Corner[] => [
    [west, atNorth, north],
    [west, atSouth, south],
    [east, atSouth, south],
    [east, atNorth, north],
  ];
  return loft([ring(bottom, bottom), ring(top, southTop ?? top)]);
}

export function box(min: readonly number[], max: readonly number[]): Triangles {
  return block(min, max);
}

/** A box with a ridge from west to east, given half its length and depth, and the heights of its foot, eaves and ridge. */
export function gabled(east: number, south: number, heights: readonly [number, number, number]): Triangles {
  return loft(
    heights.map((y, ring): Corner[] => {
      const z = ring === 2 ? 0.05 : south;
      return [
        [-east, y, -z],
        [-east, y, z],
        [east, y, z],
        [east, y, -z],
      ];
    }),
  );
}

/** One stone of a rock: widest at `shoulder` of its height, and `crown` as wide on top. */
function stone([x, z]: readonly [number, number], size: Corner, shoulder: number, crown: number): Triangles {
  const { positions, indices } = turned(7, [
    [-1, 0.8],
    [0.12, 0.97],
    [shoulder, 0.9],
    [1, crown],
  ]);
  const centre = [x, 0, z];
  return {
    indices,
    positions: positions.map((value, at) => value * (size[at % 3] ?? 1) + (centre[at % 3] ?? 0)),
  };
}

const trunk = (radius: number, top = 4) => [
  turned(8, [
    [-0.8, radius],
    [top, radius],
  ]),
];

const HALF_CIRCLE = Array.from({ length: 9 }, (_, step) => (step / 8) * Math.PI);

/** What stands for a game's own tree. */
export const TRUNK = trunk(0.3);

/** Widest a third of the way up. */
const crown = (bottom: number, top: number, radius: number) => [
  turned(8, [
    [bottom, radius * 0.7],
    [bottom + (top - bottom) / 3, radius],
    [top, radius * 0.3],
  ]),
];

/** The leaves of each built-in kind, which are solid only if its collision is a hull or a mesh. */
export const FOLIAGE: ReadonlyMap<string, readonly Triangles[]> = new Map([
  ["treeRound", crown(2.8, 7.2, 2.6)],
  ["treeTall", crown(1.6, 8.4, 1.8)],
  ["bushRound", crown(-0.1, 1.2, 1)],
  ["treeSnowy", crown(1.6, 8.4, 1.8)],
  ["treePalm", crown(6.4, 8, 2.4)],
  ["bushDry", crown(-0.1, 0.8, 0.7)],
  ["reeds", crown(-0.1, 1.7, 0.5)],
  ["flowers", crown(-0.05, 0.4, 0.2)],
  ["grassTuft", crown(-0.05, 0.5, 0.2)],
]);

/** The convex pieces of each built-in kind and shape that is solid. Pebbles and foliage are not. */
export const BUILT_IN: ReadonlyMap<string, readonly Triangles[]> = new Map([
  ["treeRound", trunk(0.34)],
  ["treeTall", trunk(0.27)],
  ["treeSnowy", trunk(0.27)],
  ["treePalm", trunk(0.22)],
  ["treeDead", trunk(0.26)],
  ["cactus", trunk(0.28, 3.4)],
  ["log", [box([-1.8, -0.2, -0.3], [1.8, 0.55, 0.3])]],
  ["rockBoulder", [stone([0, 0], ROCK_SIZES.rockBoulder, 0.62, 0.52)]],
  ["rockFlat", [stone([0, 0], ROCK_SIZES.rockFlat, 0.7, 0.8)]],
  ["box", [box([-0.5, 0, -0.5], [0.5, 1, 0.5])]],
  ["ramp", [block([-0.5, 0, -0.5], [0.5, 1, 0.5], 0)]],
  [
    "sphere",
    [
      turned(
        16,
        HALF_CIRCLE.map((angle) => [0.5 - Math.cos(angle) / 2, Math.sin(angle) / 2]),
      ),
    ],
  ],
  [
    "cylinder",
    [
      turned(24, [
        [0, 0.5],
        [1, 0.5],
      ]),
    ],
  ],
  [
    "cone",
    [
      turned(24, [
        [0, 0.5],
        [1, 0],
      ]),
    ],
  ],
]);
