import type { Triangles } from "./chunks.ts";
import { box, gabled, turned } from "./shapes.ts";

/** The built-in fence, wall and buildings. A fence's posts add nothing to it. */
export const BARRIERS: ReadonlyMap<string, readonly Triangles[]> = new Map([
  ["fence", [box([-1, -0.4, -0.06], [1, 1.1, 0.06])]],
  ["wall", [box([-1, -0.4, -0.25], [1, 1.2, 0.25])]],
  ["wallPost", [box([-0.36, -0.5, -0.36], [0.36, 1.5, 0.36])]],
  ["house", [gabled(3.8, 2.7, [-1.5, 3.3, 5.8])]],
  [
    "tower",
    [
      turned(12, [
        [-1.5, 2.5],
        [11.1, 2.35],
      ]),
    ],
  ],
]);
