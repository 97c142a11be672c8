import { gridOf } from "@spawnite/client";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { MapCamera } from "./map-camera.ts";

function cameraOver(size: number[], center: number[]) {
  const camera = new MapCamera(() => 0);
  camera.map = gridOf({ size, center });
  camera.resize(800, 600);
  const { west, north, east, south } = camera.map;
  const corners = [west, east].flatMap((x) => [north, south].map((z) => new Vector3(x, 0, z)));
  camera.jumpTo(camera.fitting(corners));
  return { camera, corners };
}

test.each([
  [1000, 40],
  [40, 1000],
  [80_000, 110_000],
])("a map of %i by %i m is fitted whole, and fills the view one way", (...size) => {
  const { camera, corners } = cameraOver(size, [5000, -3000]);
  const pixels = corners.map((corner) => camera.pixelOf(corner, 0.05));
  const spread = (axis: "x" | "y") =>
    Math.max(...pixels.map((it) => it[axis])) - Math.min(...pixels.map((it) => it[axis]));
  expect(Math.max(spread("x") / 800, spread("y") / 600)).toBeCloseTo(0.84);
  expect(camera.isLost).toBe(false);
});

test("the camera is kept near the map, wherever that lies, and is lost if the map leaves it", () => {
  const { camera } = cameraOver([400, 100], [5000, -3000]);
  camera.slide(new Vector3(-9000, 0, 9000));
  expect([camera.target.x, camera.target.z]).toEqual([4700, -2850]);
  camera.map = gridOf({ size: 100, center: [5150, -3000] });
  expect(camera.isLost).toBe(true);
});
