import { Wind } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { numberSetting } from "../../state/setting.ts";
import { FULL_BRUSH } from "../../toolkit/footprint.ts";
import { StrokeGesture } from "../../toolkit/stroke-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SettingSlider } from "../../ui/controls/setting-fields.tsx";
import { SIZE_HINT, STRENGTH_HINT } from "../../ui/hints.ts";
import { passesSetting, WholeMap } from "./whole-map.tsx";

export const erode = defineTool({
  name: "erode",
  category: "sculpt",
  key: 5,
  Icon: Wind,
  description: "Let steep ground crumble and slide",
  hints: [["Erode", "Hold"], SIZE_HINT, STRENGTH_HINT],
  brush: FULL_BRUSH,
  settings: {
    talus: numberSetting({ ...PARAMETERS.erode.talus, step: 1 }),
    passes: passesSetting(PARAMETERS.erode.passes),
  },
  gesture: (context) =>
    new StrokeGesture(context, ({ settings }, dab) => ({ tool: "erode", ...dab, talus: settings.talus })),
  Panel: ({ fields, settings, footprint: { strength, where } }) => (
    <>
      <SettingSlider label="Talus" unit="°" field={fields.talus} />
      <WholeMap passes={fields.passes} edit={{ tool: "erode", all: true, strength, where, ...settings }} />
    </>
  ),
});
