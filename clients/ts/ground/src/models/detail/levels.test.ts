import {
  Box3,
  BoxGeometry,
  type BufferGeometry,
  DoubleSide,
  MeshStandardMaterial,
  PlaneGeometry,
  SphereGeometry,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { expect, test } from "vitest";
import { seeded } from "../random.ts";
import { withLevelsOfDetail } from "./levels.ts";

async function levelsOf(geometry: BufferGeometry) {
  if (!geometry.index) geometry.setIndex([...Array(geometry.getAttribute("position").count).keys()]);
  const { tiers } = await withLevelsOfDetail([
    { geometry, material: new MeshStandardMaterial({ side: DoubleSide }) },
  ]);
  return tiers.map(({ until, pieces: [{ geometry, shadowFrom }] }) => ({
    until,
    triangles: (shadowFrom ?? geometry.index.count) / 3,
    casting: (geometry.index.count - (shadowFrom ?? 0)) / 3,
    box: new Box3().setFromBufferAttribute(geometry.getAttribute("position")),
  }));
}

function strewn(count: number, make: () => BufferGeometry): BufferGeometry {
  const random = seeded(1);
  const parts = Array.from({ length: count }, () =>
    make().rotateX(random(0, 6)).rotateY(random(0, 6)).translate(random(-4, 4), random(-4, 4), random(-4, 4)),
  );
  return mergeGeometries(parts);
}

function faceted(): BufferGeometry {
  const geometry = new SphereGeometry(4, 100, 51).toNonIndexed();
  geometry.computeVertexNormals();
  return geometry;
}

test.each([
  ["a smooth ball", () => new SphereGeometry(4, 100, 51)],
  ["a ball with hard edges", faceted],
  ["loose leaves", () => strewn(5000, () => new PlaneGeometry(0.2, 0.2))],
])("%s of 10,000 triangles gets ever cheaper, keeps its size, and ends as an impostor", async (_, make) => {
  const levels = await levelsOf(make());
  expect(levels.map(({ triangles }) => triangles)).toEqual([
    10_000,
    expect.closeTo(2236, -3),
    expect.closeTo(500, -3),
    2,
  ]);
  for (const { triangles, casting } of levels.slice(0, -1)) expect(casting).toBeLessThan(triangles / 2);
  expect(levels.map(({ until }) => until)).toEqual(levels.map(({ until }) => until).sort((a, b) => a - b));
  for (const { box } of levels.slice(0, -1)) expect(Math.abs(box.max.y - 4)).toBeLessThan(0.6);
});

test("planks are not thinned as leaves are, and a light model is left alone", async () => {
  const planks = Array.from({ length: 200 }, (_, at) =>
    new BoxGeometry(0.5, 0.5, 0.5).translate(at % 15, 0, at / 15),
  );
  const [, second] = await levelsOf(mergeGeometries(planks));
  expect(second.box.max.y).toBeCloseTo(0.25, 2);
  expect((await levelsOf(new BoxGeometry())).map(({ triangles }) => triangles)).toEqual([12, 12]);
});
