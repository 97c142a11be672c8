import { Paintbrush } from "lucide-react";
import { FULL_BRUSH } from "../../toolkit/footprint.ts";
import { StrokeGesture } from "../../toolkit/stroke-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SIZE_HINT } from "../../ui/hints.ts";
import { ALT } from "../../ui/wording.ts";

export const NO_MATERIAL = "Choose a material first: press one of the tiles in Map.";
export const CLEAR_TO_RULES = "Make Paint, Fill and Scatter hand the ground back to the map’s rules";

export const paint = defineTool({
  name: "paint",
  category: "paint",
  key: 1,
  Icon: Paintbrush,
  description: "Brush a material on",
  hints: [["Paint", "Drag"], ["Pick material", ALT, "Click"], SIZE_HINT],
  brush: FULL_BRUSH,
  clearTip: CLEAR_TO_RULES,
  settings: {},
  gesture: (context) =>
    new StrokeGesture(context, ({ brush: { clear, material } }, dab) => {
      if (clear) return { tool: "paint", ...dab, clear };
      return material ? { tool: "paint", ...dab, material } : NO_MATERIAL;
    }),
  isAllOrNothing: ({ brush }) => brush.clear,
  paints: () => true,
  cursor: ({ brush }, { materials }) =>
    brush.clear ? {} : { fill: materials.find(({ name }) => name === brush.material)?.swatch },
});
