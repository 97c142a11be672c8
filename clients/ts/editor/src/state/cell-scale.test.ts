import { gridOf } from "@spawnite/client";
import { expect, test } from "vitest";
import { recordedControls } from "../../../tests/fixtures/controls.ts";
import { scaleOf } from "./cell-scale.ts";

function onCells(cell: number) {
  const editor = recordedControls();
  const open = (to: number) => editor.stores.status.setState({ grid: gridOf({ size: 100 * to, cell: to }) });
  open(cell);
  return { ...editor, open, toolbox: editor.intents.toolbox };
}

test("a cell's scale is the nearest round number", () => {
  expect([0.01, 0.25, 0.5, 1, 1.3, 3.5, 30, 92.66, 1000].map(scaleOf)).toEqual([
    0.01, 0.2, 0.5, 1, 1, 5, 20, 100, 1000,
  ]);
});

test("on 93 m cells the brush's size, range and steps are a hundred times as large", () => {
  const { toolbox, press, controls, strokes } = onCells(92.66);
  expect(toolbox.brushFields.radius).toMatchObject({ value: 800, range: { min: 10, max: 3000, step: 10 } });
  press("]");
  controls.gesture.press({ x: 0, y: 0, z: 0 });
  controls.gesture.release();
  expect(strokes[0].edit.radius).toBe(920);
});

test("a size that is set on one map is as many cells on the next, within the API's limit", () => {
  const { toolbox, open } = onCells(92.66);
  toolbox.brushFields.radius.set(1234);
  expect(toolbox.held.footprint.radius).toBe(1234);
  open(1);
  expect(toolbox.held.footprint.radius).toBe(12.34);
  toolbox.brushFields.patchRadius.set(1024);
  open(30);
  expect(toolbox.brushFields.patchRadius.value).toBe(256 * 30);
});

test("fine cells start with a small brush, and still allow 30 m", () => {
  const { toolbox } = onCells(0.25);
  expect(toolbox.brushFields.radius).toMatchObject({ value: 1.6, range: { max: 30, step: 0.02 } });
});

test("a tool's own lengths follow the cell, and its other settings do not", () => {
  const { toolbox, set } = onCells(10);
  set({ tool: "noise", amplitude: 35 });
  expect(toolbox.held.settings).toMatchObject({ amplitude: 35, scale: 160, octaves: 4 });
});
