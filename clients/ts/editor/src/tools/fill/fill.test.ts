import { expect, test } from "vitest";
import { recordedControls } from "../../../../tests/fixtures/controls.ts";

const [FROM, TO] = [
  { x: 1, y: 7, z: 2 },
  { x: -5, y: 0, z: 6 },
];
const rect = [
  [1, 2],
  [-5, 6],
];

function dragged(set: object, to = TO) {
  const parts = recordedControls();
  parts.set({ tool: "fill", material: "sand", ...set });
  const fill = parts.controls.gesture;
  fill.press(FROM);
  fill.move(to);
  return { ...parts, fill };
}

test.each([
  [{}, { tool: "fill", rect, material: "sand" }],
  [{ clear: true }, { tool: "fill", rect, clear: true }],
  [{ fills: "level" }, { tool: "flatten", rect, level: 7 }],
  [
    { fills: "level", level: 2 },
    { tool: "flatten", rect, level: 2 },
  ],
])("with %j, the lift makes the edit %j", (set, edit) => {
  const { edits, fill } = dragged(set);
  expect(edits).toEqual([]);
  fill.release();
  expect(edits).toEqual([edit]);
});

test("the rectangle shows until its edit has landed", async () => {
  const { controls, fill } = dragged({});
  fill.release();
  expect(controls.gesture.rect).toEqual(rect);
  await expect.poll(() => controls.gesture.rect).toBeUndefined();
});

test.each(["Escape", "1"])("the key %s abandons it", (key) => {
  const { controls, edits, fill, press } = dragged({});
  press(key);
  fill.release();
  expect([controls.gesture.rect, edits]).toEqual([undefined, []]);
});

test("a click fills nothing, and says why", () => {
  const { edits, fill, message } = dragged({}, FROM);
  fill.release();
  expect([edits, message()]).toEqual([[], expect.stringContaining("drag out a rectangle")]);
});
