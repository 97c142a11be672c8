import { Refusal } from "@spawnite/client";
import { expect, test } from "vitest";
import { recordedControls } from "../../../tests/fixtures/controls.ts";

const at = (x, z = 0) => ({ x, y: 0, z });
const settled = () => new Promise((done) => setTimeout(done));

function holding(tool, set = {}) {
  const parts = recordedControls();
  parts.intents.hand.holdTool(tool);
  parts.set(set);
  const gesture = parts.controls.gesture;
  const click = (x) => {
    gesture.press(at(x));
    gesture.release();
  };
  const hover = (x) => {
    parts.controls.hover({ x, y: 300 });
    parts.controls.preview();
  };
  const raiseAll = () => parts.ground.sheets[0].heights.fill(20);
  return { ...parts, gesture, click, hover, raiseAll };
}

test("a ramp is previewed at each move of its end, and made once", () => {
  const { controls, edits, gesture, previews } = holding("ramp");
  gesture.press(at(0));
  for (const x of [0, 5, 5, 9]) {
    gesture.move(at(x));
    controls.preview();
  }
  gesture.release();
  expect(previews.map(({ along }) => along.join(" "))).toEqual(["0,0 5,0", "0,0 9,0"]);
  expect(edits).toEqual([previews[1]]);
});

test("a ramp with one end makes nothing, and says why", () => {
  const { click, edits, message } = holding("ramp");
  click(3);
  expect([edits, message()]).toEqual([[], expect.stringContaining("two ends")]);
});

test("a stamp is aimed at, and levelled by, the ground under its own preview", () => {
  const { hover, previews, raiseAll } = holding("stamp", { mode: "max" });
  hover(500);
  raiseAll();
  hover(600);
  hover(500);
  expect(previews[0].level).toBeCloseTo(previews[0].at[0] / 10, 2);
  expect(previews[2]).toEqual(previews[0]);
});

test("after an edit the preview waits for the pointer to move on, and then finds the new ground", async () => {
  const { hover, previews, raiseAll, stores } = holding("stamp", { mode: "set" });
  hover(400);
  stores.status.setState({ pending: 1 });
  raiseAll();
  stores.status.setState({ pending: 0 });
  hover(402);
  await settled();
  expect(previews.at(-1)).toBeUndefined();
  hover(450);
  expect(previews.at(-1).level).toBe(20);
});

test("another layer is previewed afresh, since it may not refuse what the last did", () => {
  const { hover, previews, stores } = holding("stamp");
  hover(400);
  stores.workspace.setState({ activeLayer: "roads" });
  hover(400);
  expect(previews).toHaveLength(2);
});

test("a refusal stands beside the tool while it holds, and is no passing message", async () => {
  const { drafting, hover, intents, stores, message } = holding("stamp");
  drafting.preview = async (edit) => {
    if (edit) throw new Refusal({ detail: "the layer is locked" });
  };
  hover(400);
  await settled();
  expect([stores.workspace.getState().previewMessage, message()]).toEqual([
    { text: "The layer is locked.", refuses: true },
    undefined,
  ]);
  intents.hand.putDown();
  expect(stores.workspace.getState().previewMessage).toBeUndefined();
});

test.each([
  [true, 4],
  [false, 0],
])("Copy marks its source and then lays it: with Lift %s, %d m higher", (lift, height) => {
  const { click, edits } = holding("copy", { lift, mirror: true });
  click(-20);
  expect(edits).toEqual([]);
  click(20);
  expect(edits).toMatchObject([{ tool: "copy", at: [-20, 0], to: [20, 0], mirror: true, height }]);
});

test("Lake with Clear drains the water clicked by its name, and on dry ground says why not", async () => {
  const { click, edits, message } = holding("lake", { clear: true });
  click(-5);
  click(5);
  await settled();
  expect([edits, message()]).toEqual([
    [{ tool: "lake", name: "pond", clear: true }],
    "No lake or river is there to drain.",
  ]);
});
