import { ChartNoAxesColumnIncreasing } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { cellScaled } from "../../state/cell-scale.ts";
import { numberSetting } from "../../state/setting.ts";
import { FULL_BRUSH } from "../../toolkit/footprint.ts";
import { StrokeGesture } from "../../toolkit/stroke-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SettingSlider } from "../../ui/controls/setting-fields.tsx";
import { SIZE_HINT, STRENGTH_HINT } from "../../ui/hints.ts";

export const terrace = defineTool({
  name: "terrace",
  category: "shape",
  key: 1,
  Icon: ChartNoAxesColumnIncreasing,
  description: "Cut a slope into steps",
  hints: [["Terrace", "Drag"], SIZE_HINT, STRENGTH_HINT],
  brush: FULL_BRUSH,
  settings: {
    // A slider counts its steps from its minimum, so that must be a round number.
    step: cellScaled(numberSetting({ ...PARAMETERS.terrace.step, min: 0.1, step: 0.1 })),
    sharpness: numberSetting({ ...PARAMETERS.terrace.sharpness, step: 0.01 }),
  },
  gesture: (context) =>
    new StrokeGesture(context, ({ settings }, dab) => ({ tool: "terrace", ...dab, ...settings })),
  Panel: ({ fields }) => (
    <>
      <SettingSlider label="Step" unit="m" field={fields.step} slidesTo={10} />
      <SettingSlider label="Sharpness" field={fields.sharpness} />
    </>
  ),
});
