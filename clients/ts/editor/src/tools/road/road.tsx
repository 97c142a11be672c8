import { Route } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { nameSetting, numberSetting } from "../../state/setting.ts";
import { CourseGesture } from "../../toolkit/course-gesture.ts";
import { LINE_BRUSH } from "../../toolkit/footprint.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SettingMaterial, SettingSlider } from "../../ui/controls/setting-fields.tsx";
import { COURSE_HINTS } from "../../ui/hints.ts";

const { maxGrade, material } = PARAMETERS.road;

export const road = defineTool({
  name: "road",
  category: "shape",
  key: 4,
  Icon: Route,
  description: "Grade a road along a curve",
  hints: COURSE_HINTS,
  brush: LINE_BRUSH,
  course: { prompt: "Press the ground where the road starts" },
  settings: { maxGrade: numberSetting({ ...maxGrade, step: 1 }), material: nameSetting() },
  gesture: (context) =>
    new CourseGesture(context, ({ settings, footprint }, along) => ({
      tool: "road",
      along,
      ...footprint,
      ...settings,
    })),
  Panel: ({ fields }) => (
    <>
      <SettingSlider label="Max grade" unit="°" field={fields.maxGrade} />
      <SettingMaterial label="Surface" field={fields.material} usual={material.default} />
    </>
  ),
});
