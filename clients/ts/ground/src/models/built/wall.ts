import { MathUtils } from "three";
import { MeshBuilder, type Style } from "../nature/mesh-builder.ts";
import { seeded } from "../random.ts";
import { block, parts } from "./blocks.ts";

const STONE = { usual: ["#4f5254", "#787a76", "#9a9a90", "#b7b4a4", "#d4d0bc"] };
/** The top of each course. The lowest reaches under the ground, which is seldom even. */
const COURSES = [-0.4, 0.26, 0.54, 0.8, 1.04];

function masonry(tone: number): Style {
  return {
    palette: STONE,
    shade: ({ y }, facing) => tone + 0.2 * MathUtils.smoothstep(y, -0.1, 0.9) + 0.16 * facing.y,
  };
}

/** Dry stone from x = -1 to 1: each stone, and then one block for the distance. */
export function wall(): MeshBuilder[] {
  const [near, random] = [new MeshBuilder(), seeded(7)];
  const wobble = () => random(-0.014, 0.014);
  // It runs a little past each end, to fill the joint where the wall bends.
  near.add(block([-1.06, -0.4, -0.18], [1.06, 1.1, 0.18]), masonry(0));
  for (const [course, top] of COURSES.slice(1).entries()) {
    const [bottom, half] = [COURSES[course] ?? 0, 0.25 - 0.008 * course];
    for (const [from, to] of parts(-1.02, 1.02, 4 + (course % 2), random)) {
      near.add(
        block([from, bottom, -half], [to, top, half], { bevel: 0.03, wobble }),
        masonry(random(0.24, 0.5)),
      );
    }
  }
  for (const [from, to] of parts(-1.03, 1.03, 4, random)) {
    const cap = block([from, 1.03, -0.27], [to, 1.2, 0.27], { bevel: 0.03, axis: "y", wobble });
    near.add(cap, masonry(random(0.36, 0.52)));
  }
  return [near, new MeshBuilder().add(block([-1.03, -0.4, -0.25], [1.03, 1.2, 0.25]), masonry(0.36))];
}

/** A pier, for where a wall turns or ends. */
export function wallPost(): MeshBuilder[] {
  const [builder, random] = [new MeshBuilder(), seeded(9)];
  const [tops, shape] = [
    [-0.5, 0.34, 0.68, 1.02, 1.34],
    { bevel: 0.025, axis: "y", wobble: () => random(-0.01, 0.01) } as const,
  ];
  for (const [course, top] of tops.slice(1).entries()) {
    builder.add(
      block([-0.33, tops[course] ?? 0, -0.33], [0.33, top, 0.33], shape),
      masonry(random(0.28, 0.46)),
    );
  }
  return [
    builder.add(block([-0.38, 1.33, -0.38], [0.38, 1.5, 0.38], { ...shape, bevel: 0.05 }), masonry(0.46)),
  ];
}
