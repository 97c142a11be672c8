import { expect, test } from "vitest";
import { recordedControls } from "../../../tests/fixtures/controls.ts";

const where = { above: 5 };

test.each([
  ["sculpt", { radius: 8, shape: "square", where }],
  ["ramp", { radius: 3, where }],
  ["road", { radius: 3 }],
  ["stamp", { radius: 40, shape: "square", where }],
  ["lake", { radius: 8 }],
])(
  "with %s in hand, Reset to base here goes by the size, the shape and the mask that are shown",
  (tool, place) => {
    const { brush, edits, intents } = recordedControls();
    brush.setState({ radius: 8, lineRadius: 3, patchRadius: 40, shape: "square", masked: true, where });
    intents.hand.holdTool(tool);
    intents.spots.act("reset", { point: { x: 1, y: 0, z: 2 } });
    expect(edits).toEqual([{ tool: "reset", at: [1, 2], ...place }]);
  },
);
