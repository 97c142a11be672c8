import { LandPlot } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { rounded } from "../../state/numbers.ts";
import { autoSetting, choiceSetting, nameSetting, numberSetting, unstored } from "../../state/setting.ts";
import { AREA_COURSE, areaGesture } from "../../toolkit/area-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import {
  SettingChoice,
  SettingMaterial,
  SettingMetres,
  SettingSlider,
} from "../../ui/controls/setting-fields.tsx";
import { AREA_HINTS } from "../../ui/hints.ts";
import { ALT } from "../../ui/wording.ts";

const { level, bankSlope } = PARAMETERS.pad;

export const pad = defineTool({
  name: "pad",
  category: "shape",
  key: 7,
  Icon: LandPlot,
  description: "Level a site to build on",
  hints: [...AREA_HINTS, ["Pick level", ALT, "Click"]],
  brush: {},
  course: AREA_COURSE,
  settings: {
    outline: choiceSetting({ choices: ["rectangle", "circle", "polygon"], default: "rectangle" }),
    level: unstored(autoSetting({ ...level, step: 0.1 })),
    bankSlope: numberSetting({ ...bankSlope, step: 1 }),
    material: nameSetting(),
  },
  gesture: (context) =>
    areaGesture(context, "pad", ({ settings: { outline, ...settings } }, area) => ({
      tool: "pad",
      ...area,
      ...settings,
    })),
  onHeight({ set, stores }, metres) {
    set({ level: rounded(metres, 2) });
    stores.notify(`Pad’s level is now ${rounded(metres, 2)} m.`);
  },
  cursor: ({ settings }) => ({ level: settings.level }),
  Panel: ({ fields }) => (
    <>
      <SettingChoice label="Outline" field={fields.outline} />
      <SettingMetres label="Level" field={fields.level} auto="Balances cut and fill" />
      <SettingSlider label="Banks" unit="°" field={fields.bankSlope} />
      <SettingMaterial label="Surface" field={fields.material} usual="The ground’s own" />
    </>
  ),
});
