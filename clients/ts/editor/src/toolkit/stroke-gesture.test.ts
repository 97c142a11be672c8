import { beforeEach, expect, test, vi } from "vitest";
import { recordedControls } from "../../../tests/fixtures/controls.ts";

const at = (x, y = 0) => ({ x, y, z: 0 });

function recordedPainter() {
  const parts = recordedControls();
  const now = () => parts.controls.gesture;
  const painter = {
    press: (...given) => now().press(...given),
    move: (...given) => now().move(...given),
    release: () => now().release(),
  };
  return { ...parts, painter };
}

beforeEach(() => {
  vi.useFakeTimers();
});

test("a drag is one stroke, finished when the pointer lifts", () => {
  const { painter, strokes } = recordedPainter();
  painter.press(at(0));
  for (const x of [1, 1.0001, 2]) painter.move(at(x));
  expect(strokes[0].fate).toBe("open");
  painter.release();
  expect(strokes).toMatchObject([{ fate: "finished", edit: { tool: "sculpt", lower: false } }]);
  expect(strokes[0].points.map(([x]) => x)).toEqual([0, 1, 2]);
});

test("a brush dabs every tenth of a second while it is held still, and only then", () => {
  const { painter, strokes } = recordedPainter();
  painter.press(at(0));
  vi.advanceTimersByTime(90);
  painter.move(at(1));
  vi.advanceTimersByTime(250);
  painter.release();
  vi.advanceTimersByTime(500);
  expect(strokes[0].points.map(([x]) => x)).toEqual([0, 1, 1, 1]);
});

test.each([
  [false, true, true],
  [true, false, true],
  [true, true, false],
])("with Lower %s and Ctrl %s, lowering is %s", (lower, ctrl, lowers) => {
  const { painter, set, strokes } = recordedPainter();
  set({ lower, ctrl });
  painter.press(at(0));
  expect(strokes[0].edit.lower).toBe(lowers);
});

test("Shift smooths while it is held, and Flatten then goes on at the level where it started", () => {
  const { painter, set, strokes } = recordedPainter();
  set({ tool: "flatten" });
  painter.press(at(0, 3));
  painter.move(at(5, 8));
  set({ shift: true });
  set({ shift: false });
  const switches = [
    { tool: "smooth", at: [5, 0] },
    { tool: "flatten", level: 3 },
  ];
  expect(strokes).toMatchObject([{ fate: "open", edit: { tool: "flatten", level: 3 }, switches }]);
});

test("a stroke at the daemon's limit carries on from its end, as the same stroke", () => {
  const { painter, strokes } = recordedPainter();
  painter.press(at(0));
  for (let x = 1; x <= 10_001; x++) painter.move(at(x));
  expect(strokes).toMatchObject([{ fate: "open", length: 3, switches: [{ at: [9999, 0] }] }]);
});

test("Escape abandons the stroke, and a second puts the tool down", () => {
  const { hand, painter, press, strokes } = recordedPainter();
  painter.press(at(0));
  press("Escape");
  expect([strokes[0].fate, hand.getState().tool]).toEqual(["abandoned", "sculpt"]);
  press("Escape");
  painter.press(at(0));
  expect(strokes).toHaveLength(1);
});

test.each(["2", "c"])("changing tool or category, by the key %s, abandons the stroke", (key) => {
  const { painter, press, strokes } = recordedPainter();
  painter.press(at(0));
  press(key);
  painter.release();
  expect(strokes.map(({ fate }) => fate)).toEqual(["abandoned"]);
});

test("the brackets reach both ends of the sizes, and no further", () => {
  const { brush, press } = recordedPainter();
  for (const [key, end] of Object.entries({ "[": 0.1, "]": 30 })) {
    for (let count = 0; count < 50; count++) press(key);
    expect(brush.getState().radius).toBe(end);
  }
});

test("a pen's pressure goes with each point, and a held pen dabs at its latest", () => {
  const { painter, strokes } = recordedPainter();
  painter.press(at(0), 0.2);
  painter.move(at(1), 0.5);
  painter.move(at(1), 0.9);
  vi.advanceTimersByTime(100);
  expect(strokes[0].points.map(([, , pressure]) => pressure)).toEqual([0.2, 0.5, 0.9]);
});

/** Clearing and erasing are all or nothing. */
const WHOLE = { strength: undefined, falloff: undefined };

test.each([
  [
    { tool: "paint", material: "sand", shift: true },
    { tool: "paint", material: "sand" },
  ],
  [
    { tool: "paint", material: "sand", clear: true },
    { tool: "paint", clear: true, ...WHOLE },
  ],
  [{ tool: "scatter" }, { tool: "scatter", family: ["tree"], multiplier: 2 }],
  [
    { tool: "scatter", growth: "thin" },
    { tool: "scatter", family: ["tree"], multiplier: 0.5 },
  ],
  [
    { tool: "scatter", growth: "erase" },
    { tool: "scatter", family: ["tree"], erase: true, ...WHOLE },
  ],
  [
    { tool: "scatter", clear: true },
    { tool: "scatter", family: ["tree"], clear: true, ...WHOLE },
  ],
  [
    { tool: "sculpt", clay: true, shape: "square", falloff: 0.2 },
    { tool: "sculpt", clay: true, lower: false, shape: "square", falloff: 0.2 },
  ],
  [
    { tool: "flatten", direction: "lower" },
    { tool: "flatten", direction: "lower", level: 0 },
  ],
  [
    { tool: "erode", talus: 20 },
    { tool: "erode", talus: 20 },
  ],
  [{ tool: "holes" }, { tool: "holes", strength: undefined, falloff: 0, clear: false }],
  [
    { tool: "holes", ctrl: true },
    { tool: "holes", strength: undefined, falloff: 0, clear: true },
  ],
  [
    { tool: "smooth", masked: true, where: { above: 3 } },
    { tool: "smooth", where: { above: 3 } },
  ],
  [{ tool: "smooth", masked: false, where: { above: 3 } }, { tool: "smooth" }],
])("the brush %j makes the edit %j", (values, edit) => {
  const { painter, set, strokes } = recordedPainter();
  set(values);
  painter.press(at(0));
  expect(strokes[0].edit).toEqual({
    at: [0, 0],
    radius: 8,
    strength: 0.5,
    falloff: 0.5,
    shape: "circle",
    ...edit,
  });
});

test.each([
  [{ tool: "paint" }, /Choose a material/],
  [{ tool: "scatter", families: [] }, /trees, bushes, rocks or grass/],
])("the brush %j makes no stroke, and says why", (values, why) => {
  const { painter, set, strokes, message } = recordedPainter();
  set(values);
  painter.press(at(0));
  expect([strokes, message()]).toEqual([[], expect.stringMatching(why)]);
});
