import { Route } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { choiceSetting, flagSetting, nameSetting, numberSetting } from "../../state/setting.ts";
import { CourseGesture } from "../../toolkit/course-gesture.ts";
import { COURSE_BRUSH } from "../../toolkit/footprint.ts";
import { defineTool } from "../../toolkit/tool.ts";
import {
  SettingChoice,
  SettingMaterial,
  SettingSlider,
  SettingSwitch,
} from "../../ui/controls/setting-fields.tsx";
import { COURSE_HINTS } from "../../ui/hints.ts";

const { maxGrade, material, crossing } = PARAMETERS.road;

export const road = defineTool({
  name: "road",
  category: "shape",
  key: 4,
  Icon: Route,
  description: "Grade a road along a curve",
  hints: COURSE_HINTS,
  brush: COURSE_BRUSH,
  course: { prompt: "Press the ground where the road starts" },
  settings: {
    maxGrade: numberSetting({ ...maxGrade, step: 1 }),
    material: nameSetting(),
    crossing: choiceSetting(crossing),
    plan: flagSetting(),
  },
  gesture: (context) =>
    new CourseGesture(
      context,
      ({ settings, footprint }, along) => ({
        tool: "road",
        along,
        ...footprint,
        ...settings,
      }),
      { snapsAs: "road" },
    ),
  Panel: ({ fields }) => (
    <>
      <SettingSlider label="Max grade" unit="°" field={fields.maxGrade} />
      <SettingMaterial label="Surface" field={fields.material} usual={material.default} />
      <SettingChoice label="Crossing" field={fields.crossing} />
      <SettingSwitch label="Plan" detail="Find the way between the points" field={fields.plan} />
    </>
  ),
});
