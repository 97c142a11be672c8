import { MathUtils, Triangle, Vector3 } from "three";
import { seeded } from "../random.ts";
import { bark } from "./bark.ts";
import { type Face, MeshBuilder, type Style } from "./mesh-builder.ts";
import { around, type Knot, limb, loft, ring, UP } from "./solids.ts";

const HEIGHT = 8.4;
const NEEDLES = {
  usual: ["#274742", "#30614a", "#3f7f54", "#609f59", "#94c068"],
  rare: ["#36483a", "#4f693c", "#748d40", "#a0b04a", "#cdd064"],
};
const WINTER_NEEDLES = { usual: ["#1d3735", "#254a3f", "#2f5e48", "#437355"] };
const SNOW = {
  palette: { usual: ["#b4c6dc", "#dfe9f3", "#f4f8fb"] },
  mottle: 0.04,
  // Any flutter would light it as a leaf, in green.
  flutter: 0,
  shade: (_: Vector3, facing: Vector3) => 0.3 + 0.8 * facing.y,
};
const BARK = bark(["#524640", "#745b49", "#947558"], 2);
const TRUNK: Knot[] = [
  [0, -0.8, 0, 0.42],
  [0, 0.02, 0, 0.3],
  [0.02, 0.45, 0, 0.24],
  [0.08, 1.6, 0.03, 0.2],
  [0, 4, 0, 0.1],
];

/** One whorl of boughs: the heights of its hem and its peak, and its radius. */
type Skirt = readonly [hem: number, peak: number, radius: number];

const SKIRTS: Skirt[] = [
  [1.55, 3.9, 2.2],
  [2.65, 4.9, 1.9],
  [3.75, 5.8, 1.55],
  [4.8, 6.6, 1.22],
  [5.8, 7.4, 0.9],
  [6.8, HEIGHT, 0.58],
];
const FAR_SKIRTS: Skirt[] = [
  [1.6, 5.4, 2.2],
  [3.6, 6.9, 1.65],
  [5.5, HEIGHT, 1.05],
];

/** A spruce, from its finest mesh to its coarsest. */
export const treeTall = () => spruce((builder, faces, skirt) => builder.add(faces, needles(skirt)));

/** The same under snow, which lies on each whorl and leaves its fringe and its underside dark. */
export const treeSnowy = () =>
  spruce((builder, faces, skirt) => {
    const [hem, peak] = skirt;
    const green = { ...needles(skirt), palette: WINTER_NEEDLES };
    const isTop = (face: Face) => Triangle.getNormal(...face, new Vector3()).y > 0;
    const lifted = (corner: Vector3) => {
      const drawnIn = corner.y < MathUtils.lerp(hem, peak, 0.2) ? 0.17 : 0;
      const point = corner.clone().lerp(new Vector3(0, peak, 0), drawnIn);
      return point.setY(point.y + 0.1);
    };
    const snow = faces.filter(isTop).map(([a, b, c]): Face => [lifted(a), lifted(b), lifted(c)]);
    return builder.add(faces, green).add(snow, { ...green, ...SNOW });
  });

function spruce(add: (builder: MeshBuilder, faces: Face[], skirt: Skirt) => MeshBuilder): MeshBuilder[] {
  const begin = () => new MeshBuilder(HEIGHT, 0.13);
  const dress = (builder: MeshBuilder, skirts: readonly Skirt[], shape: (skirt: Skirt) => Face[]) =>
    skirts.reduce((dressed, skirt) => add(dressed, shape(skirt), skirt), builder);
  const post = loft([ring(3, (turn) => around(turn, 0.4, -0.8)), [new Vector3(0, 5, 0)]]);
  return [
    dress(begin().add(limb(TRUNK, 8, 0.5), BARK), SKIRTS, boughs),
    dress(begin().add(limb(TRUNK, 4), BARK), SKIRTS, (skirt) => cone(skirt, 7, true)),
    dress(begin().add(post, BARK), FAR_SKIRTS, (skirt) => cone(skirt, 5, true)),
    dress(begin(), [[-0.2, HEIGHT, 2.4]], (skirt) => cone(skirt, 5, false)),
  ];
}

/** Ridged boughs that sweep down and out to points, with notches between. */
function boughs([hem, peak, radius]: Skirt): Face[] {
  const random = seeded(Math.round(hem * 100));
  const corners = 2 * Math.round(5 + radius * 1.8);
  const tips = ring(corners, (turn, index) => {
    const [out, drop] = index % 2 ? [random(0.68, 0.78), -0.1] : [random(0.95, 1.12), random(0.02, 0.13)];
    return around(turn + hem + random(-0.008, 0.008), radius * out, hem - drop * (peak - hem));
  });
  const waist = ring(corners, (turn, index) =>
    around(turn + hem, radius * (index % 2 ? 0.42 : 0.52), MathUtils.lerp(hem, peak, 0.4)),
  );
  return loft([[new Vector3(0, MathUtils.lerp(hem, peak, 0.25), 0)], tips, waist, [new Vector3(0, peak, 0)]]);
}

function cone([hem, peak, radius]: Skirt, sides: number, closed: boolean): Face[] {
  const rim = ring(sides, (turn, index) =>
    around(turn + hem, radius * 0.97, hem - 0.06 * radius * (index % 2)),
  );
  return loft([...(closed ? [[new Vector3(0, hem + 0.3, 0)]] : []), rim, [new Vector3(0, peak, 0)]]);
}

/** Bright at the tips, and dark where the skirt above hangs over. */
function needles([hem, peak, radius]: Skirt): Style {
  return {
    palette: NEEDLES,
    mottle: 0.055,
    flutter: 0.02,
    clump: { centre: new Vector3(0, hem, 0), freedom: 0.22 + 0.06 * radius },
    shade: ({ x, y, z }, facing) => {
      const out = Math.hypot(x, z) / radius;
      if (facing.y < 0) return 0.05 + 0.3 * out;
      const open = peak === HEIGHT ? Math.max(out, 0.7) : out;
      return 0.04 + 0.58 * open + 0.34 * (y / HEIGHT);
    },
    normal: (_, facing) => facing.clone().addScaledVector(UP, 0.15).normalize(),
  };
}
