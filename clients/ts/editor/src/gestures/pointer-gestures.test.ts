import { pickGround } from "@spawnite/ground";
import { beforeEach, expect, test, vi } from "vitest";
import { groundOf } from "../../../tests/fixtures/ground.ts";
import { recordedPainter } from "../../../tests/fixtures/painter.ts";
import { MapCamera } from "./map-camera.ts";
import { PointerGestures } from "./pointer-gestures.ts";

const [HERE, THERE] = [
  { x: 350, y: 320 },
  { x: 460, y: 350 },
];

function overASlope() {
  const ground = groundOf(100, (x) => x / 10);
  const camera = new MapCamera((x, z) => ground.heightAt(x, z));
  camera.resize(800, 600);
  camera.frame(100, 0);
  const parts = { ...recordedPainter(), camera, pick: (pixel) => pickGround(ground, camera.rayAt(pixel)) };
  const gestures = new PointerGestures(parts);
  const drag = (press) => {
    gestures.press({ id: 1, ...HERE, ...press });
    gestures.move(1, THERE);
    gestures.release(1);
  };
  return { ...parts, gestures, drag };
}

beforeEach(() => {
  vi.useFakeTimers();
});

test.each(["left", "finger"])("a %s drag paints the ground under it", (button) => {
  const { drag, pick, strokes } = overASlope();
  drag({ button });
  expect(strokes).toMatchObject([{ fate: "saved", length: 2 }]);
  expect(strokes[0].points[1][0]).toBeCloseTo(pick(THERE).x);
});

test.each([
  ["the middle button", { button: "middle" }, "sculpt"],
  ["Space", { button: "left", space: true }, "sculpt"],
  ["no tool in hand", { button: "left" }, undefined],
])("a drag with %s keeps the same ground under the pointer", (_, press, tool) => {
  const { brush, drag, pick, strokes } = overASlope();
  brush.setState({ tool });
  const held = pick(HERE);
  drag(press);
  expect(pick(THERE).distanceTo(held)).toBeLessThan(1e-4);
  expect(strokes).toEqual([]);
});

test("a right drag turns the view about its target", () => {
  const { camera, drag } = overASlope();
  const [target, distance] = [camera.target.clone(), camera.distance];
  drag({ button: "right" });
  expect(camera.lens.position.x).toBeLessThan(-10);
  expect(camera.lens.position.distanceTo(target)).toBeCloseTo(distance);
});

test("the wheel zooms toward the ground under the pointer, and never into it", () => {
  const { camera, gestures, pick } = overASlope();
  const aim = pick(THERE);
  for (let notch = 0; notch < 10; notch++) gestures.scroll(THERE, 0, -100);
  expect(camera.distance).toBeLessThan(40);
  expect(pick(THERE).distanceTo(aim)).toBeLessThan(1e-4);
  for (let notch = 0; notch < 200; notch++) gestures.scroll(THERE, 0, -100);
  expect(camera.lens.position.y).toBeGreaterThan(camera.lens.position.x / 10 + 0.9);
});

test("a second finger takes back the first one's stroke, and the two move the view", () => {
  const { camera, gestures, strokes } = overASlope();
  const before = camera.distance;
  gestures.press({ id: 1, button: "finger", x: 350, y: 300 });
  gestures.press({ id: 2, button: "finger", x: 450, y: 300 });
  gestures.move(2, { x: 550, y: 300 });
  gestures.release(2);
  gestures.move(1, THERE);
  gestures.release(1);
  expect(camera.distance).toBeCloseTo(before / 2);
  expect(strokes).toMatchObject([{ fate: "abandoned", length: 1 }]);
});

test("Alt and a click takes Flatten's level from the ground", () => {
  const { brush, drag, pick, strokes } = overASlope();
  brush.setState({ tool: "flatten" });
  drag({ button: "left", alt: true });
  expect(brush.getState().level).toBeCloseTo(pick(HERE).y);
  expect(strokes).toEqual([]);
});
