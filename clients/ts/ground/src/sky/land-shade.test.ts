import { expect, test } from "vitest";
import { occlusionOf, type Relief, shadowsOf } from "./land-shade.ts";

const [COLUMNS, ROWS] = [81, 61];
/** `x` and `z` are metres from the middle. */
function reliefOf(heightAt: (x: number, z: number) => number): Relief {
  const heights = Float32Array.from({ length: COLUMNS * ROWS }, (_, at) =>
    heightAt(2 * (at % COLUMNS) - 80, 2 * Math.floor(at / COLUMNS) - 60),
  );
  return { heights, columns: COLUMNS, rows: ROWS, spacing: [2, 2] };
}
const at = (values: Float32Array, x: number, z: number) =>
  values[Math.round(z / 2 + 30) * COLUMNS + Math.round(x / 2 + 40)];

test.each([0, 40, 90, 150, 200, 270, 305])(
  "a mesa's shadow falls away from a sun at %i°, as far as it should",
  (degrees) => {
    const [x, z] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    const mesa = reliefOf((x, z) => (Math.hypot(x, z) < 14 ? 1015 : 1000));
    const shadows = shadowsOf(mesa, { x, y: 0.5, z });
    expect([-26, -52, 0, 26].map((out) => at(shadows, x * out, z * out))).toEqual([1, 0, 0, 0]);
  },
);

test("an even slope has no shade, and a valley's floor has more than its sides", () => {
  const slope = reliefOf((x, z) => 0.4 * x - 0.3 * z);
  expect(Math.max(...occlusionOf(slope), ...shadowsOf(slope, { x: 1, y: 0.6, z: 0 }))).toBeLessThan(0.001);
  const valley = occlusionOf(reliefOf((x) => 0.6 * Math.min(Math.abs(x), 40)));
  expect(at(valley, 0, 0)).toBeGreaterThan(0.5);
  expect(at(valley, 40, 0)).toBe(0);
});
