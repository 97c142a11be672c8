import { Ray, Vector3 } from "three";
import { expect, test } from "vitest";
import { groundOf } from "../../tests/fixtures/ground.ts";
import { seeded } from "../../tests/fixtures/seeded.ts";
import { pickGround } from "./pick.ts";

const ray = (from, toward) => new Ray(new Vector3(...from), new Vector3(...toward).normalize());

test("a pick meets the bilinear surface, not either pair of triangles", () => {
  const ground = groundOf(2, (x, z) => (x === 1 && z === 1 ? 4 : 0));
  expect(pickGround(ground, ray([0.5, 9, 0.5], [0, -1, 0])).y).toBeCloseTo(1);
});

test("a ray that only grazes a saddle inside one cell still hits it", () => {
  const ground = groundOf(1, (x, z) => (x === z ? 0 : 2));
  expect(pickGround(ground, ray([-1, 0.99, -1], [1, 0, 1])).x).toBeCloseTo(-0.05);
});

test("a ray that starts underground hits at its origin", () => {
  const hit = pickGround(
    groundOf(8, () => 5),
    ray([1, -3, 2], [1, 0, 0]),
  );
  expect(hit.toArray()).toEqual([1, 5, 2]);
});

test("a ray at the sky or past the map hits nothing", () => {
  const ground = groundOf(8, () => 0);
  expect(pickGround(ground, ray([0, 1, 0], [0.1, 1, 0]))).toBeUndefined();
  expect(pickGround(ground, ray([0, 9, 0], [1, -1, 0]))).toBeUndefined();
});

test("on rough ground a pick is where a fine march first goes under", () => {
  const random = seeded(1);
  const ground = groundOf(16, () => random() * 4);
  for (let round = 0; round < 200; round++) {
    const cast = ray([random() * 8 - 4, 5, random() * 8 - 4], [random() - 0.5, -0.7, random() - 0.5]);
    const point = cast.origin.clone();
    while (point.y > ground.heightAt(point.x, point.z)) point.addScaledVector(cast.direction, 0.001);
    expect(pickGround(ground, cast).distanceTo(point)).toBeLessThan(0.002);
  }
});
