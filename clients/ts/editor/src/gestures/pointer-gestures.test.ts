import { beforeEach, expect, test, vi } from "vitest";
import { recordedControls } from "../../../tests/fixtures/controls.ts";

const [HERE, THERE] = [
  { x: 350, y: 320 },
  { x: 460, y: 350 },
];

function overASlope() {
  const parts = recordedControls();
  const gestures = parts.controls.pointers;
  const drag = (press, to = THERE) => {
    gestures.press({ id: 1, ...HERE, ...press });
    gestures.move(1, to);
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
  expect(strokes).toMatchObject([{ fate: "finished", length: 2 }]);
  expect(strokes[0].points[1][0]).toBeCloseTo(pick(THERE).x);
});

test.each([
  ["the middle button", { button: "middle" }, "sculpt"],
  ["Space", { button: "left", held: "space" }, "sculpt"],
  ["no tool in hand", { button: "left" }, undefined],
])("a drag with %s keeps the same ground under the pointer", (_, press, tool) => {
  const { drag, hand, pick, strokes } = overASlope();
  hand.setState({ tool });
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
  const { brush, drag, hand, pick, strokes } = overASlope();
  hand.setState({ tool: "flatten" });
  drag({ button: "left", alt: true }, HERE);
  expect(brush.getState().level).toBeCloseTo(pick(HERE).y);
  expect(strokes).toEqual([]);
});

test("Alt and a click takes the material with another tool, and sets the sea with none", () => {
  const { brush, drag, edits, hand, pick } = overASlope();
  drag({ button: "left", alt: true }, HERE);
  expect([brush.getState().material, edits]).toEqual(["mud", []]);
  hand.setState({ tool: undefined });
  drag({ button: "left", alt: true }, HERE);
  expect(edits).toEqual([{ tool: "sea", level: expect.closeTo(pick(HERE).y, 1) }]);
});

test.each([
  [3.9, "ground"],
  [4, undefined],
])("a right press that moves %s px opens the menu %s", (pixels, opened) => {
  const { drag, stores } = overASlope();
  drag({ button: "right" }, { x: HERE.x + pixels, y: HERE.y });
  expect(stores.workspace.getState().menu?.is).toBe(opened);
});

test("B and a drag sets the size, and with Shift the strength, and neither paints", () => {
  const { brush, drag, strokes } = overASlope();
  drag({ button: "left", held: "b" });
  drag({ button: "left", held: "b", shift: true });
  expect([brush.getState(), strokes]).toMatchObject([{ radius: 19, strength: 0.94 }, []]);
});

test("a card is placed to the centimetre by a still click, and stays in hand, while a drag only moves the view", () => {
  const { drag, edits, hand, intents, pick } = overASlope();
  intents.hand.toggleCard({ group: "model", name: "villager", radius: 1 });
  drag({ button: "left" });
  drag({ button: "left" }, HERE);
  const position = [pick(HERE).x, pick(HERE).z].map((metres) => Number(metres.toFixed(2)));
  expect(edits).toEqual([{ tool: "place", props: [{ model: "villager", position }] }]);
  expect(hand.getState()).toMatchObject({ tool: undefined, card: { name: "villager" } });
});

test("a stroke aims at the ground as it has become", () => {
  const { gestures, ground, pick, strokes } = overASlope();
  const before = pick(THERE);
  gestures.press({ id: 1, button: "left", ...HERE });
  ground.sheets[0].heights.fill(-4);
  gestures.move(1, THERE);
  expect(pick(THERE).z).toBeLessThan(before.z - 3);
  expect(strokes[0].points[1][1]).toBeCloseTo(pick(THERE).z);
});

test("a click off the map says that it is", () => {
  const { drag, strokes, message } = overASlope();
  drag({ button: "left", x: 5, y: 5 }, { x: 5, y: 5 });
  expect([strokes, message()]).toEqual([[], expect.stringContaining("off the map")]);
});
