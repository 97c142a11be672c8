import { Spline } from "lucide-react";
import { SMOOTHING } from "../../toolkit/colours.ts";
import { FULL_BRUSH } from "../../toolkit/footprint.ts";
import { StrokeGesture } from "../../toolkit/stroke-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SIZE_HINT, STRENGTH_HINT } from "../../ui/hints.ts";

export const smooth = defineTool({
  name: "smooth",
  category: "sculpt",
  key: 2,
  Icon: Spline,
  description: "Soften bumps and edges",
  hints: [["Smooth", "Drag"], SIZE_HINT, STRENGTH_HINT],
  brush: FULL_BRUSH,
  settings: {},
  gesture: (context) => new StrokeGesture(context, (_, dab) => ({ tool: "smooth", ...dab })),
  cursor: () => ({ fill: SMOOTHING }),
});
