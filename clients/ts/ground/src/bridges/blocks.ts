// A bridge's parts, each as a block of eight corners.
import { type Bay, BRIDGE, type Pier, pointOf, type Section, type Side } from "./spans.ts";

export { BRIDGE, type Bridge, bridgesOn, deckHeightAt } from "./spans.ts";

/** The near end's corners and then the far end's: lower left, lower right, upper right, upper left. */
export type Block = readonly (readonly [x: number, y: number, z: number])[];
type Range = readonly [least: number, most: number];

/** Each face's corners, anticlockwise from outside. */
const FACES = [
  [0, 1, 2, 3],
  [5, 4, 7, 6],
  [3, 2, 6, 7],
  [4, 5, 1, 0],
  [1, 5, 6, 2],
  [4, 0, 3, 7],
] as const;

export const BLOCK_TRIANGLES: readonly number[] = FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

function end(section: Section, [left, right]: Range, [low, high]: Range, ahead = 0): Block {
  const corner = (across: number, up: number) => pointOf(section, across, up, ahead);
  return [corner(left, low), corner(right, low), corner(right, high), corner(left, high)];
}

/** Along a bay, between two heights over its deck. It ends `inset` metres short of each edge. */
export function slab({ from, to }: Bay, heights: Range, inset = 0): Block {
  const across = ({ halfWidth }: Section) => Math.max(halfWidth - inset, halfWidth / 2);
  return [from, to].flatMap((it) => end(it, [-across(it), across(it)], heights));
}

/** Along one edge of a bay. */
export function beam({ from, to }: Bay, side: Side, heights: Range, width = BRIDGE.railWidth): Block {
  return [from, to].flatMap((it) => end(it, onEdge(it, side, width), heights));
}

/** Upright at one edge of a section, and square from above. */
export function post(at: Section, side: Side, heights: Range, width: number): Block {
  return [-width / 2, width / 2].flatMap((ahead) => end(at, onEdge(at, side, width), heights, ahead));
}

/** From under the deck down to its foot. */
export function pier({ at, foot }: Pier): Block {
  const { pierLength, deckDepth } = BRIDGE;
  const ends = [-pierLength / 2, pierLength / 2].flatMap((ahead) =>
    end(at, [-at.halfWidth, at.halfWidth], [0, -deckDepth / 2], ahead),
  );
  return ends.map(([x, y, z], corner) => [x, corner % 4 < 2 ? foot : y, z]);
}

/** The part of a block between two shares of its length. */
export function slice(block: Block, shares: Range): Block {
  return shares.flatMap((share) =>
    block.slice(0, 4).map((near, corner) => {
      const along = (axis: 0 | 1 | 2) =>
        near[axis] + ((block[corner + 4] ?? near)[axis] - near[axis]) * share;
      return [along(0), along(1), along(2)] as const;
    }),
  );
}

function onEdge({ halfWidth }: Section, side: Side, width: number): Range {
  const middle = side * (halfWidth - BRIDGE.railWidth / 2);
  return [middle - width / 2, middle + width / 2];
}
