import { expect, test } from "vitest";
import { recordedControls } from "../../../tests/fixtures/controls.ts";

const at = (x, z) => ({ x, y: 0, z });

/** Road in hand, with points at 30 m west and east. */
function laid() {
  const parts = recordedControls();
  parts.intents.hand.holdTool("road");
  const road = parts.controls.gesture;
  const click = (x, z) => {
    road.press(at(x, z));
    road.release();
  };
  click(-30, 0);
  click(30, 0);
  return { ...parts, road, click, points: () => parts.intents.courses.held.points.join(" ") };
}

test("a click on the curve adds a point there, and one elsewhere adds it at the end", () => {
  const { click, points, edits } = laid();
  click(0, 1);
  click(30, 30);
  expect([points(), edits]).toEqual(["-30,0 0,1 30,0 30,30", []]);
});

test("a point is dragged by where it was taken, and a cancelled drag puts it back", () => {
  const { road, points } = laid();
  road.press(at(-29, 0));
  road.move(at(-29, 10));
  expect(points()).toBe("-30,10 30,0");
  road.cancel();
  expect(points()).toBe("-30,0 30,0");
});

test("Delete removes the point last touched, and Escape drops the rest before it puts the tool down", () => {
  const { click, hand, points, press } = laid();
  click(-30, 0);
  press("Delete");
  expect(points()).toBe("30,0");
  press("Escape");
  expect([points(), hand.getState().tool]).toEqual(["", "road"]);
});

test("Enter makes one edit, however often it is pressed", async () => {
  const { edits, points, press } = laid();
  press("Enter", "Enter");
  await expect.poll(points).toBe("");
  expect(edits.map(({ tool, along }) => [tool, along.join(" ")])).toEqual([["road", "-30,0 30,0"]]);
});

test("a course that is refused stays", async () => {
  const { controls, drafting, points } = laid();
  drafting.edit = async () => undefined;
  await controls.gesture.apply();
  expect(points()).toBe("-30,0 30,0");
});

test("changing tool in the middle of a drag drops that point, and keeps the course for when it is picked up again", () => {
  const { road, points, press } = laid();
  road.press(at(0, 30));
  press("5");
  expect(points()).toBe("");
  press("4");
  expect(points()).toBe("-30,0 30,0");
});

test.each([
  ["a material's tile", ({ hand }) => hand.holdMaterial("sand")],
  ["another panel", ({ hand }) => hand.openPanel("assets")],
  ["another category", ({ hand }) => hand.stepCategory(1)],
  ["Clear", ({ hand }) => hand.setClear(true)],
  ["putting the tool down", ({ hand }) => hand.putDown()],
])("a course outlasts %s", (_, leave) => {
  const { intents, points } = laid();
  leave(intents);
  intents.hand.holdTool("road");
  expect(points()).toBe("-30,0 30,0");
});

test("Undo takes back each change to a course before any edit, and Redo goes the other way", () => {
  const { click, intents, points, press, road, steps, stores } = laid();
  const reverse = (step) => {
    intents.undo.reverse(step);
    return points();
  };
  road.press(at(30, 0));
  for (const z of [5, 10]) road.move(at(30, z));
  road.release();
  click(0, 40);
  press("Delete");
  const states = ["-30,0 30,10 0,40", "-30,0 30,10", "-30,0 30,0", "-30,0", ""];
  expect([states.map(() => reverse("undo")), steps]).toEqual([states, []]);

  reverse("undo");
  stores.status.setState({ draft: { redo: "raised 9 points" } });
  expect([reverse("redo"), reverse("redo"), steps]).toEqual(["", "-30,0", ["undo", "redo"]]);
});

test("Undo brings back a course that was dropped, with its tool, until an edit is made", () => {
  const { intents, points, press, steps, stores } = laid();
  press("Escape", "Escape");
  intents.undo.reverse("undo");
  expect([points(), steps]).toEqual(["-30,0 30,0", []]);

  press("Escape");
  stores.status.setState({ pending: 1 });
  intents.undo.reverse("undo");
  expect([points(), steps]).toEqual(["", ["undo"]]);
});

test("Undo straight after Apply is for the edit", async () => {
  const { controls, intents, points, steps } = laid();
  const applied = controls.gesture.apply();
  intents.undo.reverse("undo");
  await applied;
  expect([points(), steps]).toEqual(["", ["undo"]]);
});

test("at the keyboard's cursor Enter adds points, and a second on the last applies them", () => {
  const { controls, edits, intents, press } = recordedControls();
  const enter = () => {
    press("Enter");
    controls.keyCursor.lift();
  };
  intents.hand.holdTool("river");
  press("g");
  enter();
  press(...Array(5).fill("ArrowRight"));
  enter();
  expect(edits).toEqual([]);
  enter();
  expect(edits).toMatchObject([{ tool: "river", along: { length: 2 } }]);
});
