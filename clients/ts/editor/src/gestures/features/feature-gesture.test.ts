import { Vector3 } from "three";
import { expect, test } from "vitest";
import { recordedControls } from "../../../../tests/fixtures/controls.ts";

const NOTHING_FITTED = { centerline: [], centerlineWidths: [], bridges: [], fill: 0 };

/** A road 4 m wide, with straight legs. */
function road(name: string, ...along: number[][]) {
  const centerline = along.map(([x, z]) => [x, x / 10, z]);
  return { ...NOTHING_FITTED, name, tool: "road", along, centerline, centerlineWidths: along.map(() => 4) };
}

const LANE = road("lane", [-30, 0], [0, 0], [30, 0]);
const HIGHWAY = road("highway", [40, -40], [40, 40]);
const PEAK = { ...NOTHING_FITTED, name: "peak", tool: "stamp", at: [-20, -25], radius: 15, fill: 10 };
const YARD = {
  ...NOTHING_FITTED,
  name: "yard",
  tool: "pad",
  polygon: [
    [-10, -5],
    [10, -5],
    [0, 30],
  ],
};

/** An empty hand over these four, with one of them selected. */
function editing(name?: string) {
  const parts = recordedControls();
  const { stores, intents, controls, camera, edits } = parts;
  stores.status.setState({ features: [LANE, HIGHWAY, PEAK, YARD] });
  intents.hand.putDown();
  if (name) intents.entities.select({ is: "feature", name });
  const pixel = (x: number, z: number) => camera.pixelOf(new Vector3(x, x / 10, z));
  const handle = (does: string, index?: number) =>
    camera.pixelOf(
      controls.handles.shown.handles.find((it) => it.does === does && it.index === index).position,
    );
  const hold = (from, to = from, button = "left") => {
    controls.pointers.press({ ...from, id: 1, button });
    controls.pointers.move(1, to);
  };
  const drag = (from, to = from, button = "left") => {
    hold(from, to, button);
    controls.pointers.release(1);
    return edits.at(-1);
  };
  return { ...parts, pixel, handle, hold, drag, selection: () => stores.workspace.getState().selection };
}

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 1));
const beside = ({ x, y }, across: number, down: number) => ({ x: x + across, y: y + down });

test.each([
  ["lane", [5, 1]],
  ["yard", [0, 20]],
  ["peak", [-25, -30]],
  [undefined, [9, 25]],
])("a click selects the topmost feature: %s", (name, spot) => {
  const { drag, pixel, selection } = editing("highway");
  drag(pixel(...spot));
  expect(selection()?.name).toBe(name);
});

test("a point's drag is previewed, and is one edit at its end", () => {
  const { hold, controls, pixel, previews, edits } = editing("lane");
  const moved = { tool: "feature", name: "lane", set: { along: [[-30, 0], near(0, -12), [30, 0]] } };
  hold(pixel(0, 0), pixel(0, -12));
  controls.preview();
  expect([previews, edits]).toEqual([[moved], []]);
  controls.pointers.release(1);
  expect(edits).toEqual([moved]);
});

test("Escape, or a second finger, drops a drag and keeps the selection", () => {
  const { hold, controls, pixel, edits, press, selection } = editing("lane");
  hold(pixel(0, 0), pixel(0, -12));
  press("Escape");
  controls.pointers.release(1);
  hold(pixel(0, 0), pixel(0, -12), "finger");
  controls.pointers.press({ x: 10, y: 10, id: 2, button: "finger" });
  controls.pointers.release(1);
  expect([edits, selection().name]).toEqual([[], "lane"]);
});

test("a finger takes a handle from further off than a mouse, and the handle does not jump to it", () => {
  const { drag, pixel } = editing("lane");
  const ends = [beside(pixel(0, 0), 0, -19), beside(pixel(0, -12), 0, -19)];
  expect(drag(...ends, "finger").set.along[1]).toEqual(near(0, -12));
  expect(editing("lane").drag(...ends)).toBeUndefined();
});

test("a second drag starts from the first, though that has not landed", () => {
  const { drag, pixel } = editing("lane");
  drag(pixel(0, 0), pixel(0, -12));
  expect(drag(pixel(-30, 0), pixel(-30, 9)).set.along).toEqual([near(-30, 9), near(0, -12), [30, 0]]);
});

test("a drag on a road moves all of it, and one on a stamp moves the camera", () => {
  const lane = editing("lane");
  expect(lane.drag(lane.pixel(-8, 0), lane.pixel(-8, 10)).move).toEqual(near(0, 10));
  const { drag, pixel, camera } = editing("peak");
  expect(drag(pixel(-28, -25), pixel(-28, -15))).toBeUndefined();
  expect(camera.target.z).toBeCloseTo(-10, 0);
});

test("an end snaps to the middle of another road", () => {
  const { drag, pixel } = editing("lane");
  expect(drag(pixel(30, 0), pixel(38.5, 10)).set.along[2]).toEqual([40, expect.closeTo(10, 1)]);
});

test("one handle widens a whole road, and another the selected point", () => {
  const whole = editing("lane");
  const { width } = whole.drag(whole.handle("width"), beside(whole.handle("width"), 0, 10)).set;
  expect(width).toBeGreaterThan(7);
  const { drag, handle, pixel } = editing("lane");
  drag(pixel(-30, 0));
  const { widths } = drag(handle("width", 0), beside(handle("width", 0), 0, 10)).set;
  expect(widths).toEqual([expect.closeTo(width, 0), 4, 4]);
});

test("a click adds a point, and Delete removes points down to the last two, but never the road", () => {
  const { drag, handle, press, edits, message } = editing("lane");
  expect(drag(handle("insert", 1)).set.along).toEqual([[-30, 0], near(-15, 0), [0, 0], [30, 0]]);
  press("Delete", "Delete", "Delete");
  expect(edits.map(({ set }) => set.along.length)).toEqual([4, 3, 2]);
  expect(message()).toMatch(/needs its 2 points/);
});

test("Delete removes a feature that has no point selected", () => {
  const { press, edits } = editing("yard");
  press("Delete");
  expect(edits).toEqual([{ tool: "feature", name: "yard", remove: true }]);
});

test("a stamp is widened, turned, and raised from its automatic height", () => {
  const pulled = (does: string, to) => {
    const parts = editing("peak");
    return parts.drag(parts.handle(does), to(parts)).set;
  };
  expect(pulled("radius", ({ camera }) => camera.pixelOf(new Vector3(0, -0.5, -25)))).toEqual({ radius: 20 });
  expect(pulled("turn", ({ camera }) => camera.pixelOf(new Vector3(-5, -2, -25)))).toEqual({ yaw: 90 });
  expect(pulled("raise", ({ handle }) => beside(handle("raise"), 0, -20)).height).toBeCloseTo(14.8, 0);
});

test("N goes from handle to handle, Enter takes one, the arrows move it and Enter drops it", () => {
  const { press, edits } = editing("peak");
  press("n", "Enter", "ArrowRight", "ArrowRight", "Enter");
  press("n", "n", "n", "Enter", "ArrowUp", "Enter");
  expect(edits).toMatchObject([{ move: [4, 0] }, { set: { height: 12 } }]);
});

test("a second stamp on one spot takes another name, and a masked one or a plain one takes none", () => {
  const { set, controls, edits, stores } = recordedControls();
  const stamped = (settings) => {
    set({ tool: "stamp", ...settings });
    controls.gesture.press({ x: 3.2, y: 0, z: -4 });
    controls.gesture.release();
    const { name } = edits.at(-1)();
    if (name) stores.status.setState(({ features }) => ({ features: [...features, { ...PEAK, name }] }));
    return name;
  };
  const settings = [{}, {}, { masked: true, where: { above: 0 } }, { masked: false, editable: false }];
  expect(settings.map(stamped)).toEqual(["stamp@3,-4", "stamp@3,-4-2", undefined, undefined]);
});
