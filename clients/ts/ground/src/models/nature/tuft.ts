import { Vector3 } from "three";
import { type Random, seeded } from "../random.ts";
import { type Face, MeshBuilder, type Style } from "./mesh-builder.ts";
import { around, loft, ring, twoSided, UP } from "./solids.ts";

const HEIGHT = 0.62;

/** Lit as the ground is, so that a tuft has no dark side. */
const likeGround = (corner: Vector3) => corner.clone().setY(1.2).normalize();

const BLADES: Style = {
  palette: {
    usual: ["#3d7033", "#5f9639", "#86b544", "#b4d262"],
    rare: ["#4f7033", "#86993d", "#bdb755", "#e5d688"],
  },
  mottle: 0.05,
  shade: ({ y }) => 0.1 + (0.95 * y) / HEIGHT,
  normal: likeGround,
};

const FLOWERS = [
  { seeds: [0, 0.09], petals: "#fffaf0", heart: "#f5b82a" },
  { seeds: [0.09, 0.16], petals: "#ffd738", heart: "#e58a1f" },
  { seeds: [0.16, 0.21], petals: "#a58cf0", heart: "#fbe9a0" },
] as const;

/** Long grass, a fifth of it in flower: fine, then coarse. */
export function grassTuft(): MeshBuilder[] {
  return [tuft(13, true), tuft(7, false)];
}

function tuft(blades: number, fine: boolean): MeshBuilder {
  const builder = new MeshBuilder(HEIGHT, 0.05);
  for (let index = 0; index < blades; index++) {
    builder.add(twoSided(blade(index * 0.382, seeded(index + 40), fine)), BLADES);
  }
  for (const [sort, { seeds, petals, heart }] of FLOWERS.entries()) {
    const random = seeded(sort + 9);
    const painted = (colour: string) => ({
      palette: { usual: [colour] },
      shade: () => 0,
      normal: () => UP,
      seeds,
    });
    for (const head of ring(3, (turn) =>
      around(turn + random(0, 0.2), random(0.1, 0.26), random(0.42, 0.6)),
    )) {
      const disc = (sides: number, radius: (index: number) => number, lift: number) =>
        ring(sides, (turn, index) => tipped(around(turn, radius(index), lift), head));
      const bloom = fine ? disc(10, (index) => (index % 2 ? 0.05 : 0.082), 0.025) : disc(4, () => 0.08, 0.03);
      builder.add(twoSided(loft([[head], bloom])), painted(petals));
      if (!fine) continue;
      const top = tipped(new Vector3(0, 0.04, 0), head);
      builder.add(loft([disc(4, () => 0.028, 0.016), [top]]), painted(heart));
      builder.add(twoSided([[around(sort / 3, 0.03, -0.1), around(sort / 3, -0.03, -0.1), head]]), {
        ...BLADES,
        seeds,
      });
    }
  }
  return builder;
}

/** A flower faces away from its tuft, so that it shows from the side too. */
function tipped(point: Vector3, head: Vector3): Vector3 {
  return point.applyAxisAngle(UP.clone().cross(head).normalize(), 0.6).add(head);
}

/** It arches outward, the further the shorter it is. */
function blade(turn: number, random: Random, fine: boolean): Face[] {
  const height = HEIGHT * random(0.55, 1);
  const [foot, spread] = [random(0.03, 0.13), random(0.05, 0.2) + (HEIGHT - height) * 0.8];
  const edge = (out: number, y: number, side: number) => around(turn, out, y).add(around(turn + 0.25, side));
  const tip = edge(foot + spread, height, random(-0.05, 0.05));
  if (!fine) return [[edge(foot, -0.15, -0.07), edge(foot, -0.15, 0.07), tip]];
  const across = (out: number, y: number, width: number) =>
    [edge(out, y, -width), edge(out, y, width)] as const;
  const [footLeft, footRight] = across(foot * 0.7, -0.15, 0.025);
  const [left, right] = across(foot + spread * 0.3, height * 0.55, 0.032);
  return [
    [footLeft, footRight, right],
    [footLeft, right, left],
    [left, right, tip],
  ];
}
