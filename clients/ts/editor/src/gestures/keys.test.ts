import { beforeEach, expect, test, vi } from "vitest";
import { recordedControls } from "../../../tests/fixtures/controls.ts";
import { commandOf } from "./keys.ts";

beforeEach(() => {
  vi.useFakeTimers();
});

test.each([
  [{ key: "s", metaKey: true }, "save"],
  [{ key: "k", ctrlKey: true }, "palette"],
  [{ key: "K", ctrlKey: true, shiftKey: true }, undefined],
  [{ key: "z", ctrlKey: true }, "undo"],
  [{ key: "Z", metaKey: true, shiftKey: true }, "redo"],
  [{ key: "я", code: "KeyZ", ctrlKey: true }, "undo"],
  [{ key: "2", code: "Digit2", metaKey: true }, "openPanel"],
  [{ key: "é", code: "Digit2" }, "holdTool"],
  [{ key: "-", code: "Digit6" }, "holdTool"],
  [{ key: "-", code: "Minus" }, "strengthen"],
  [{ key: "z" }, "zoom"],
  [{ key: "[", code: "Digit8", ctrlKey: true, altKey: true }, "resize"],
  [{ key: "Enter", ctrlKey: true }, "press"],
  [{ key: "F10", shiftKey: true }, "menu"],
  [{ key: "ArrowLeft", altKey: true }, undefined],
  [{ key: "w", ctrlKey: true }, undefined],
  [{ key: "+", ctrlKey: true }, undefined],
])("%j is the command %s", (key, does) => {
  expect(commandOf({ code: "", ...key })?.do).toBe(does);
});

test("the arrows move the brush as seen from the camera, and draw while Enter is held", () => {
  const { camera, controls, press, strokes } = recordedControls();
  camera.jumpTo({ eye: [100, 80, 0], target: [0, 0, 0] });
  press("ArrowUp", "Enter", "ArrowRight");
  controls.keyCursor.lift();
  expect(strokes).toMatchObject([
    {
      fate: "finished",
      points: [
        [-4, 0],
        [-4, -4],
      ],
    },
  ]);
});

test("the cursor stops at the map's edge, and the camera keeps it in view", () => {
  const { camera, controls, press } = recordedControls();
  camera.jumpTo({ eye: [0, 20, 20], target: [0, 0, 0] });
  press(...Array(30).fill("ArrowRight"));
  expect(controls.spot[0]).toBe(50);
  expect(camera.target.x).toBeGreaterThan(30);
});

test("the digits hold the current category's tools, and one past its count does nothing", () => {
  const { hand, press } = recordedControls();
  const held = ["8", "c", "3", "4", "c", "6", "9", "c", "c"].map((key) => {
    press(key);
    return hand.getState().tool;
  });
  expect(held).toEqual(["holes", "paint", "scatter", "biome", "terrace", "lake", "lake", "line", "holes"]);
});

test("- and = step the strength within its range, and a tool that has none says so", () => {
  const { brush, press, message } = recordedControls();
  press("=", "=", "-");
  expect(brush.getState().strength).toBe(0.6);
  press(...Array(9).fill("-"), "4", "=");
  expect([brush.getState().strength, message()]).toEqual([0.1, "Ramp always works at full strength."]);
});

test("Clear does not follow the hand into another category", () => {
  const { brush, hand, intents } = recordedControls();
  intents.hand.setClear(true);
  expect([hand.getState().tool, brush.getState().clear]).toEqual(["paint", true]);
  intents.hand.holdTool("lake");
  expect(brush.getState().clear).toBe(false);
});

test("leaving Map puts the tool down, and folding the sidebar keeps it", () => {
  const { hand, intents } = recordedControls();
  intents.hand.togglePanel("map");
  expect(hand.getState().tool).toBe("sculpt");
  intents.hand.togglePanel("assets");
  expect(hand.getState().tool).toBeUndefined();
});
