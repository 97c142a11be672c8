import { MathUtils, Vector3 } from "three";
import { seeded } from "../random.ts";
import { MeshBuilder, type Style } from "./mesh-builder.ts";
import { limb, loft, ring } from "./solids.ts";

const HALF_LENGTH = 1.8;
const RADIUS = 0.35;
/** It has sunk a little. */
const AXIS_HEIGHT = 0.2;
const BARK: Style = {
  palette: {
    usual: ["#3d332d", "#5c4a3a", "#7d654b", "#94805e"],
    rare: ["#3d332d", "#55503a", "#5f7a3a", "#7fa244"],
  },
  mottle: 0.13,
  shade: (_, facing) => 0.48 + 0.35 * facing.y,
};
const MOSS: Style = { palette: { usual: ["#4a6434", "#76983f"] }, mottle: 0.3, shade: () => 0.5 };
const WOOD: Style = {
  palette: { usual: ["#8a6842", "#c2a06c", "#dcc08c"] },
  mottle: 0.1,
  shade: ({ y, z }) => 0.15 + Math.hypot(y - AXIS_HEIGHT, z) / RADIUS,
};

/** A fallen trunk along x, mossy on top, with broken ends and stubs: fine, then plain, then a beam. */
export function log(): MeshBuilder[] {
  const fine = trunk(10, 7);
  fine.add(
    limb(
      [
        [-0.5, 0.35, 0.1, 0.13],
        [-0.3, 0.75, 0.32, 0.085],
        [-0.02, 1, 0.4, 0.01],
      ],
      5,
    ),
    { ...BARK, seeds: [0, 0.75] },
  );
  fine.add(
    limb(
      [
        [0.8, 0.3, -0.15, 0.11],
        [1, 0.5, -0.55, 0.07],
        [1.08, 0.52, -0.68, 0.01],
      ],
      5,
    ),
    { ...BARK, seeds: [0.3, 1] },
  );
  return [fine, trunk(6, 2), trunk(4, 1)];
}

function trunk(sides: number, pieces: number): MeshBuilder {
  const [builder, random] = [new MeshBuilder(), seeded(6)];
  const rings = Array.from({ length: pieces + 1 }, (_, index) => {
    const x = MathUtils.lerp(-HALF_LENGTH, HALF_LENGTH, index / pieces);
    return ring(sides, (turn) => {
      const [radius, angle] = [RADIUS * (1 - 0.06 * x) * random(0.93, 1.07), turn * 2 * Math.PI];
      return new Vector3(
        x + random(-0.1, 0.1),
        AXIS_HEIGHT - radius * Math.cos(angle),
        -radius * Math.sin(angle),
      );
    });
  });
  for (const face of loft(rings)) {
    const isMossy = pieces > 2 && face.every(({ x, y }) => y > 0.42 + 0.12 * Math.sin(2.4 * x));
    builder.add([face], isMossy ? MOSS : BARK);
  }
  const heart = (x: number) => [new Vector3(x, AXIS_HEIGHT, 0)];
  builder.add(loft([heart(0.08 - HALF_LENGTH), ...rings.slice(0, 1)]), WOOD);
  return builder.add(loft([...rings.slice(-1), heart(HALF_LENGTH + 0.1)]), WOOD);
}
