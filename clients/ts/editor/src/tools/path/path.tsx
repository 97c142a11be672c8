import { Footprints } from "lucide-react";
import { ON_BASE_MOVE } from "../../session/make-edit.ts";
import { nameSetting, numberSetting } from "../../state/setting.ts";
import { CourseGesture } from "../../toolkit/course-gesture.ts";
import { selectingMade } from "../../toolkit/select-made.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SettingMaterial, SettingSlider } from "../../ui/controls/setting-fields.tsx";
import { COURSE_HINTS } from "../../ui/hints.ts";

export const path = defineTool({
  name: "path",
  category: "objects",
  key: 3,
  Icon: Footprints,
  description: "Lay a footpath that follows the ground",
  hints: COURSE_HINTS,
  brush: {},
  course: { prompt: "Press the ground where the path starts" },
  settings: {
    width: numberSetting({ default: 3, min: 0.5, max: 1000, step: 0.5 }),
    fade: numberSetting({ default: 2, min: 0, max: 1000, step: 0.5 }),
    surface: nameSetting(),
  },
  gesture: (context) =>
    new CourseGesture(
      selectingMade(context, "path"),
      ({ settings: { width, ...rest } }, points) => ({
        tool: "path",
        set: { points, halfWidth: width / 2, ...rest },
        ...ON_BASE_MOVE,
      }),
      { joins: () => "legs" },
    ),
  Panel: ({ fields }) => (
    <>
      <SettingSlider label="Width" unit="m" field={fields.width} slidesTo={20} />
      <SettingSlider label="Fade" unit="m" field={fields.fade} slidesTo={20} />
      <SettingMaterial label="Surface" field={fields.surface} usual="dirt" />
    </>
  ),
});
