import { Vector3 } from "three";
import { seeded } from "../random.ts";
import { MeshBuilder, type Style } from "./mesh-builder.ts";
import { around, loft, ring, twoSided, UP } from "./solids.ts";

const HEIGHT = 0.44;
const GREEN: Style = {
  palette: { usual: ["#38682f", "#5a9138", "#86b544"] },
  shade: ({ y }) => 0.2 + (1.2 * y) / HEIGHT,
  normal: (corner) => corner.clone().setY(1.2).normalize(),
};
const SORTS = [
  { seeds: [0, 0.3], petals: ["#e8e2d4", "#fffdf6"], heart: "#f5b82a" },
  { seeds: [0.3, 0.55], petals: ["#f0a81c", "#ffdc3c"], heart: "#b9681c" },
  { seeds: [0.55, 0.75], petals: ["#a81e1e", "#f0452e"], heart: "#2c2028" },
  { seeds: [0.75, 1], petals: ["#5a55c8", "#9c98f5"], heart: "#fbe9a0" },
] as const;

/** A clump of daisies, buttercups, poppies or cornflowers: fine, then coarse. */
export function flowers(): MeshBuilder[] {
  const [fine, coarse] = [new MeshBuilder(HEIGHT, 0.035), new MeshBuilder(HEIGHT, 0.035)];
  const random = seeded(4);
  for (let index = 0; index < 7; index++) {
    const turn = index * 0.382;
    const head = around(turn, 0.06 + 0.04 * index, random(0.3, HEIGHT));
    const stalk = (width: number) =>
      twoSided([[around(turn + 0.25, width, -0.12), around(turn + 0.25, -width, -0.12), head]]);
    const edge = (side: number) => around(turn + 0.17 + side, 0.15, 0.13);
    fine
      .add(stalk(0.018), GREEN)
      .add(
        twoSided(
          loft([[new Vector3()], [edge(-0.05), edge(0.05)], [around(turn + 0.17, 0.28, 0.17)]]).filter(
            (_, face) => face % 2 === 0,
          ),
        ),
        GREEN,
      );
    if (index % 2 === 0) coarse.add(stalk(0.04), GREEN);
    // A flower faces away from its clump, so that it shows from the side too.
    const tipped = (point: Vector3) =>
      point.applyAxisAngle(around(turn + 0.25, 1), 0.25 + 0.07 * index).add(head);
    const disc = (sides: number, radius: (corner: number) => number, lift: number) =>
      ring(sides, (round, corner) => tipped(around(round, radius(corner), lift)));
    for (const { seeds, petals, heart } of SORTS) {
      const painted = (usual: readonly string[]): Style => ({
        palette: { usual },
        shade: (corner) => corner.distanceTo(head) / 0.05,
        normal: () => UP,
        seeds,
      });
      fine.add(
        twoSided(loft([[head], disc(10, (corner) => (corner % 2 ? 0.045 : 0.072), 0.022)])),
        painted(petals),
      );
      fine.add(loft([disc(4, () => 0.022, 0.014), [tipped(new Vector3(0, 0.03, 0))]]), painted([heart]));
      coarse.add(twoSided([disc(3, () => 0.09, 0.02) as [Vector3, Vector3, Vector3]]), painted(petals));
    }
  }
  return [fine, coarse];
}
