import { ArrowDownToLine } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { choiceSetting } from "../../state/setting.ts";
import { SMOOTHING } from "../../toolkit/colours.ts";
import { FULL_BRUSH } from "../../toolkit/footprint.ts";
import { StrokeGesture } from "../../toolkit/stroke-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { BrushLevel, SettingChoice } from "../../ui/controls/setting-fields.tsx";
import { SIZE_HINT } from "../../ui/hints.ts";
import { ALT } from "../../ui/wording.ts";

export const flatten = defineTool({
  name: "flatten",
  category: "sculpt",
  key: 3,
  Icon: ArrowDownToLine,
  description: "Bring the ground to one level",
  hints: [["Flatten", "Drag"], ["Pick height", ALT, "Click"], ["Smooth", "Shift"], SIZE_HINT],
  brush: FULL_BRUSH,
  settings: { direction: choiceSetting(PARAMETERS.flatten.direction) },
  gesture: (context) =>
    new StrokeGesture(context, ({ settings, modifiers }, dab, level) =>
      modifiers.shift ? { tool: "smooth", ...dab } : { tool: "flatten", ...dab, ...settings, level },
    ),
  levels: ({ modifiers }) => !modifiers.shift,
  cursor: ({ modifiers }) => (modifiers.shift ? { fill: SMOOTHING } : {}),
  Panel: ({ fields }) => (
    <>
      <BrushLevel />
      <SettingChoice label="Direction" field={fields.direction} />
    </>
  ),
});
