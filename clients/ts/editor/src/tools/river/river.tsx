import { WavesHorizontal } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { nameSetting, numberSetting } from "../../state/setting.ts";
import { CourseGesture } from "../../toolkit/course-gesture.ts";
import { LINE_BRUSH } from "../../toolkit/footprint.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SettingMaterial, SettingSlider } from "../../ui/controls/setting-fields.tsx";
import { COURSE_HINTS } from "../../ui/hints.ts";

const { depth, material } = PARAMETERS.river;

export const river = defineTool({
  name: "river",
  category: "shape",
  key: 5,
  Icon: WavesHorizontal,
  description: "Cut a river along a curve",
  hints: COURSE_HINTS,
  brush: LINE_BRUSH,
  course: { prompt: "Press the ground at the river’s source" },
  settings: {
    // A slider counts its steps from its minimum, so that must be a round number.
    depth: numberSetting({ ...depth, min: 0.1, step: 0.1 }),
    material: nameSetting(),
  },
  gesture: (context) =>
    new CourseGesture(context, ({ settings, footprint }, along) => ({
      tool: "river",
      along,
      ...footprint,
      ...settings,
    })),
  Panel: ({ fields }) => (
    <>
      <SettingSlider label="Depth" unit="m" field={fields.depth} slidesTo={8} />
      <SettingMaterial label="Bed" field={fields.material} usual={material.default} />
    </>
  ),
});
