import { TriangleRight } from "lucide-react";
import { DragGesture } from "../../toolkit/drag-gesture.ts";
import { LINE_BRUSH } from "../../toolkit/footprint.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SIZE_HINT } from "../../ui/hints.ts";

export const ramp = defineTool({
  name: "ramp",
  category: "sculpt",
  key: 4,
  Icon: TriangleRight,
  description: "Lay an even slope between two spots",
  hints: [["From end to end", "Drag"], SIZE_HINT],
  brush: LINE_BRUSH,
  settings: {},
  gesture: (context) =>
    new DragGesture(context, {
      shows: "line",
      tooShort: "A ramp needs two ends: drag from one to the other.",
      edit: ({ footprint }, along) => ({ tool: "ramp", along, ...footprint }),
    }),
});
