import { MathUtils } from "three";
import { MeshBuilder, type Style } from "../nature/mesh-builder.ts";
import { seeded } from "../random.ts";
import { block } from "./blocks.ts";

const WOOD = { usual: ["#54402e", "#7a5c3e", "#9c7a52", "#bb9a6c", "#d6bb8e"] };

function timber(tone: number): Style {
  return {
    palette: WOOD,
    mottle: 0.015,
    shade: ({ y }, facing) => tone + 0.22 * MathUtils.smoothstep(y, -0.1, 0.7) + 0.18 * facing.y,
  };
}

/** Three rails on two stiles, from x = -1 to 1. A line adds the posts, which stay upright on a slope. */
export function fence(): MeshBuilder[] {
  const [builder, random] = [new MeshBuilder(), seeded(4)];
  const wobble = () => random(-0.008, 0.008);
  for (const low of [0.28, 0.58, 0.88]) {
    builder.add(block([-1, low, -0.025], [1, low + 0.13, 0.025], { wobble }), timber(random(0.34, 0.48)));
  }
  for (const x of [-0.34, 0.34]) {
    builder.add(block([x - 0.035, 0, -0.045], [x + 0.035, 1.1, 0.045]), timber(0.28));
  }
  return [builder];
}

export function fencePost(): MeshBuilder[] {
  const post = block([-0.08, -0.4, -0.08], [0.08, 1.25, 0.08], { bevel: 0.04, axis: "y" });
  return [new MeshBuilder().add(post, timber(0.16))];
}
