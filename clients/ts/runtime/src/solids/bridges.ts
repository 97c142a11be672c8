import { BLOCK_TRIANGLES, type Block, BRIDGE, type Bridge, beam, pier, slab } from "@spawnite/ground/bridges";

/** What is solid of a bridge: its deck, a wall for each rail, and its piers. */
export function solidBlocks({ bays, piers }: Bridge): Block[] {
  const ofBays = bays.flatMap((bay) => [
    slab(bay, [-BRIDGE.deckDepth, 0]),
    ...bay.rails.map((side) => beam(bay, side, [0, BRIDGE.railHeight])),
  ]);
  return [...ofBays, ...piers.map(pier)];
}

const INDICES = Uint32Array.from(BLOCK_TRIANGLES);

/** A block's triangles, counted from its middle, and where that stands. */
export function shapeOf(block: Block) {
  const [x = 0, y = 0, z = 0] = [0, 1, 2].map(
    (axis) => block.reduce((sum, corner) => sum + (corner[axis] ?? 0), 0) / block.length,
  );
  const positions = Float32Array.from(
    block.flatMap((corner) => [corner[0] - x, corner[1] - y, corner[2] - z]),
  );
  return { shape: { positions, indices: INDICES }, placement: { x, y, z, yaw: 0, scale: 1 } };
}
