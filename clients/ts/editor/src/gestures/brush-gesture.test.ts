import { beforeEach, expect, test, vi } from "vitest";
import { recordedPainter } from "../../../tests/fixtures/painter.ts";
import { pressKey } from "./keys.ts";

const at = (x, y = 0) => ({ x, y, z: 0 });

beforeEach(() => {
  vi.useFakeTimers();
});

test("a drag is one stroke, saved when the pointer lifts", () => {
  const { painter, strokes } = recordedPainter();
  painter.press(at(0));
  for (const x of [1, 1.0001, 2]) painter.move(at(x));
  expect(strokes[0].fate).toBe("open");
  painter.release();
  expect(strokes).toMatchObject([{ fate: "saved", edit: { tool: "sculpt", lower: false } }]);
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
])("with Lower %s and Ctrl %s, lowering is %s", (lower, flipped, lowers) => {
  const { brush, painter, strokes } = recordedPainter();
  brush.setState({ lower, flipped });
  painter.press(at(0));
  expect(strokes[0].edit.lower).toBe(lowers);
});

test("Shift smooths while it is held, and Flatten then goes on at the level where it started", () => {
  const { brush, painter, strokes } = recordedPainter();
  brush.setState({ tool: "flatten" });
  painter.press(at(0, 3));
  painter.move(at(5, 8));
  brush.setState({ smoothing: true });
  brush.setState({ smoothing: false });
  expect(strokes).toMatchObject([
    { fate: "saved", edit: { tool: "flatten", level: 3 } },
    { fate: "saved", edit: { tool: "smooth", at: [5, 0] } },
    { fate: "open", edit: { tool: "flatten", level: 3 } },
  ]);
});

test("a stroke at the daemon's limit is saved, and another carries on from its end", () => {
  const { painter, strokes } = recordedPainter();
  painter.press(at(0));
  for (let x = 1; x <= 10_001; x++) painter.move(at(x));
  expect(strokes.map(({ fate, length, edit }) => [fate, length, edit.at[0]])).toEqual([
    ["saved", 10_000, 0],
    ["open", 3, 9999],
  ]);
});

test("Escape abandons the stroke, and a second puts the tool down", () => {
  const { brush, painter, strokes } = recordedPainter();
  painter.press(at(0));
  pressKey("Escape", { brush, painter });
  expect([strokes[0].fate, brush.getState().tool]).toEqual(["abandoned", "sculpt"]);
  pressKey("Escape", { brush, painter });
  painter.press(at(0));
  expect(strokes).toHaveLength(1);
});

test("changing tool abandons the stroke", () => {
  const { brush, painter, strokes } = recordedPainter();
  painter.press(at(0));
  pressKey("2", { brush, painter });
  painter.release();
  expect(strokes.map(({ fate }) => fate)).toEqual(["abandoned"]);
});

test("the brackets reach both ends of the sizes, and no further", () => {
  const { brush, painter } = recordedPainter();
  for (const [key, end] of Object.entries({ "[": 0.1, "]": 30 })) {
    for (let press = 0; press < 50; press++) pressKey(key, { brush, painter });
    expect(brush.getState().radius).toBe(end);
  }
});
