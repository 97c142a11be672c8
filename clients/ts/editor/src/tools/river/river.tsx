import { WavesHorizontal } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { flagSetting, nameSetting, numberSetting } from "../../state/setting.ts";
import { CourseGesture } from "../../toolkit/course-gesture.ts";
import { COURSE_BRUSH } from "../../toolkit/footprint.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SettingMaterial, SettingSlider, SettingSwitch } from "../../ui/controls/setting-fields.tsx";
import { COURSE_HINTS } from "../../ui/hints.ts";

const { depth, material } = PARAMETERS.river;
/** A planned river needs only its source. */
const leastPoints = ({ settings }: { settings: { plan: boolean } }) => (settings.plan ? 1 : 2);

export const river = defineTool({
  name: "river",
  category: "shape",
  key: 5,
  Icon: WavesHorizontal,
  description: "Cut a river along a curve",
  hints: COURSE_HINTS,
  brush: COURSE_BRUSH,
  course: { prompt: "Press the ground at the river’s source", leastPoints },
  settings: {
    // A slider counts its steps from its minimum, so that must be a round number.
    depth: numberSetting({ ...depth, min: 0.1, step: 0.1 }),
    material: nameSetting(),
    plan: flagSetting(),
  },
  gesture: (context) =>
    new CourseGesture(
      context,
      ({ settings, footprint }, along) => ({
        tool: "river",
        along,
        ...footprint,
        ...settings,
      }),
      { leastPoints, snapsAs: "river" },
    ),
  Panel: ({ fields }) => (
    <>
      <SettingSlider label="Depth" unit="m" field={fields.depth} slidesTo={8} />
      <SettingMaterial label="Bed" field={fields.material} usual={material.default} />
      <SettingSwitch label="Plan" detail="Run downhill from the last point" field={fields.plan} />
    </>
  ),
});
