import { MathUtils } from "three";
import type { Style } from "./mesh-builder.ts";

/** Darker at the foot, and again where the crown begins, `crownAt` metres up. */
export function bark(ramp: readonly string[], crownAt: number): Style {
  return {
    palette: { usual: ramp },
    mottle: 0.08,
    shade: ({ y }) =>
      0.35 +
      0.55 * MathUtils.smoothstep(y, -0.2, 0.9) -
      0.5 * MathUtils.smoothstep(y, 0.6 * crownAt, 1.2 * crownAt),
  };
}
