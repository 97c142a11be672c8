// The map that most of these tests stand on, and checks that hold for the daemon and a build alike.
import { expect } from "vitest";
import type { Game } from "../fixtures/game.ts";
import type { Godot, Point } from "../fixtures/godot.ts";
import { block } from "../fixtures/models.ts";
import { seeded } from "../fixtures/seeded.ts";

export type Spot = [x: number, z: number];
export type Hit = { at: Point; part: string } | null;
interface Sample {
  height: number;
  material: string;
  depth: number;
  hole: boolean;
  regions?: { name: string }[];
}

/** Not square, off the origin, and not a whole number of chunks. Its cells are not metres. */
export const GLEN = {
  size: [200, 192],
  center: [10, -6],
  cell: 2,
  seed: 5,
  hills: { amplitude: 3, wavelength: 60 },
  sea: -6,
  scatter: { treeRound: 0.2, treeTall: 0.3, bushRound: 0.2, rockBoulder: 0.2 },
  regions: {
    camp: { center: [-50, -50], radius: 20, scatter: { treeRound: 0, treeTall: 0, rockBoulder: 0 } },
    yard: {
      polygon: [
        [40, -60],
        [80, -60],
        [80, -20],
        [60, -45],
        [40, -20],
      ],
      properties: { type: "trigger", toll: 3 },
    },
  },
  paths: {
    trail: {
      halfWidth: 1,
      points: [
        [-70, -80],
        [-20, -80],
      ],
    },
  },
  props: {
    start: { kind: "marker", position: [-50, -50], yaw: 90, properties: { type: "spawn", team: "red" } },
    "crate.1": { kind: "box", position: [-58, -44], scale: [4, 2, 1], yaw: 90 },
  },
};

const line = (...values: number[]) => values.flatMap((x, at) => (at % 2 ? [] : [[x, values[at + 1]]]));

/** A cube as a .glb. Godot warns of a file that names no scene to load. */
export function cube(side: number): Buffer {
  const writer = block(side);
  writer.json.scene = 0;
  return writer.glb();
}

export async function shapeGlen(game: Game): Promise<void> {
  await game.edit("glen", {
    edits: [
      { tool: "river", name: "brook", along: line(-88, 40, 10, 36, 108, 44), width: 12, depth: 2 },
      { tool: "road", name: "lane", along: line(10, -10, 10, 80), width: 6 },
      { tool: "line", name: "rail", along: line(-62, -60, -40, -60), kind: "fence" },
      { tool: "holes", at: [-42, -44], radius: 4 },
    ],
  });
}

export async function ask<Answer>(game: Game, route: string, body?: object): Promise<Answer> {
  const reply = await fetch(new URL(route, game.url), body && { method: "POST", body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json() as Promise<Answer>;
}

export async function query(game: Game, map: string, points: Spot[]): Promise<Sample[]> {
  return (await ask<{ points: Sample[] }>(game, `/maps/${map}/query`, { points })).points;
}

/** What the daemon says of 1,000 spots, with the height of the triangle that is drawn over each. */
export async function survey(game: Game) {
  const random = seeded(1);
  const spots = Array.from({ length: 1000 }, (): Spot => [-90 + 200 * random(), -102 + 192 * random()]);
  const corners = spots.flatMap(([x, z]) =>
    [0, 1, 2, 3].map((at): Spot => [2 * (Math.floor(x / 2) + (at % 2)), 2 * (Math.floor(z / 2) + (at >> 1))]),
  );
  const heights = (await query(game, "glen", corners)).map(({ height }) => height);
  const drawn = spots.map(([x, z], at) => {
    const [northWest, northEast, southWest, southEast] = heights.slice(4 * at, 4 * at + 4);
    const [east, south] = [x / 2 - Math.floor(x / 2), z / 2 - Math.floor(z / 2)];
    return east + south < 1
      ? northWest + (northEast - northWest) * east + (southWest - northWest) * south
      : southEast + (southWest - southEast) * (1 - east) + (northEast - southEast) * (1 - south);
  });
  const { instances } = await ask<{ instances: { kind: string }[] }>(game, "/maps/glen/scatter");
  const counts: Record<string, number> = {};
  for (const { kind } of instances) counts[kind] = (counts[kind] ?? 0) + 1;
  return { spots, drawn, counts, samples: await query(game, "glen", spots) };
}

export type Survey = Awaited<ReturnType<typeof survey>>;

/** `slack` is the metres by which a ray may miss the drawn ground. */
export async function expectSameGround(godot: Godot, expected: Survey, slack = 0.002) {
  const { spots, drawn, counts, samples } = expected;
  const read = await godot.call<Sample[]>("sample", spots);
  const hits = await godot.call<Hit[]>("rays", spots, "ground");
  for (const [at, { height, material, depth, hole, regions = [] }] of samples.entries()) {
    const where = `at ${spots[at]}`;
    expect(Math.abs(read[at].height - height), where).toBeLessThan(0.002);
    expect(Math.abs(read[at].depth - depth), where).toBeLessThan(0.02);
    expect(read[at], where).toMatchObject({ material, regions: regions.map(({ name }) => name) });
    if (hole) expect(hits[at], where).toBeNull();
    else expect(Math.abs((hits[at]?.at[1] ?? Infinity) - drawn[at]), where).toBeLessThan(slack);
  }
  expect(samples.filter(({ depth }) => depth > 0.5).length).toBeGreaterThan(10);
  expect(Object.keys(counts)).toHaveLength(4);
  const { fence, fencePost, ...scattered } = await godot.call<Record<string, number>>("instances");
  expect(scattered).toEqual(counts);
  expect([fence, fencePost]).toEqual([11, 12]);
}
