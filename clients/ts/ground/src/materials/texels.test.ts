import { expect, test } from "vitest";
import { packLayer, resized } from "./texels.ts";

const SIDE = 64;
const imageOf = (texel: (x: number, y: number) => number[], side = SIDE) =>
  Uint8Array.from(
    Array.from({ length: side * side }, (_, at) => texel(at % side, Math.floor(at / side))).flat(),
  );
const texelAt = (texels: Uint8Array, x: number, y: number) => [
  ...texels.slice((y * SIDE + x) * 4).slice(0, 4),
];

test("a normal map's green is made to point down, and a packed map gives occlusion and roughness", () => {
  const [normal, packed] = [imageOf(() => [100, 200, 240, 255]), imageOf(() => [30, 60, 0, 255])];
  const pack = (greenPointsDown: boolean) =>
    packLayer(
      { colour: imageOf(() => [9, 9, 9, 0]), normal, roughness: packed, occlusion: packed },
      SIDE,
      greenPointsDown,
    );
  expect(texelAt(pack(true).detail, 3, 3)).toEqual([100, 200, 128, 60]);
  expect(texelAt(pack(false).detail, 3, 3)).toEqual([100, 55, 128, 60]);
  expect(texelAt(pack(false).colour, 3, 3)).toEqual([9, 9, 9, 30]);
});

test("a faint height map is spread about the middle, and gives normals that lean downhill", () => {
  const height = imageOf((_, y) => Array(4).fill(y < SIDE / 2 ? 20 : 40));
  const { detail } = packLayer({ height }, SIDE, false);
  expect([texelAt(detail, 5, 9), texelAt(detail, 5, 50)]).toEqual([
    [128, 128, 88, 255],
    [128, 128, 168, 255],
  ]);
  expect(texelAt(detail, 5, SIDE / 2)[1]).toBeLessThan(110);
  expect(texelAt(detail, 5, 0)[1]).toBeGreaterThan(146);
});

test("resizing averages every texel, and wraps round the edges", () => {
  const sparse = imageOf((x) => Array(4).fill(x % 4 === 0 ? 200 : 0));
  expect(new Set(resized(sparse, SIDE, SIDE / 4))).toEqual(new Set([50]));
  const halves = imageOf((x) => Array(4).fill(x * 200), 2);
  expect([...resized(halves, 2, 4)].filter((_, at) => at < 16 && at % 4 === 0)).toEqual([50, 50, 150, 150]);
});
