import { LandPlot } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { rounded } from "../../state/numbers.ts";
import { autoSetting, nameSetting, numberSetting, unstored } from "../../state/setting.ts";
import { DragGesture } from "../../toolkit/drag-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SettingMaterial, SettingMetres, SettingSlider } from "../../ui/controls/setting-fields.tsx";
import { ALT } from "../../ui/wording.ts";

const { level, bankSlope } = PARAMETERS.pad;

export const pad = defineTool({
  name: "pad",
  category: "shape",
  key: 7,
  Icon: LandPlot,
  description: "Level a site to build on",
  hints: [
    ["Level a rectangle", "Drag"],
    ["Pick level", ALT, "Click"],
  ],
  brush: {},
  settings: {
    level: unstored(autoSetting({ ...level, step: 0.1 })),
    bankSlope: numberSetting({ ...bankSlope, step: 1 }),
    material: nameSetting(),
  },
  gesture: (context) =>
    new DragGesture(context, {
      shows: "previewed rectangle",
      tooShort: "A pad needs an area: drag out a rectangle.",
      edit: ({ settings }, rect) => ({ tool: "pad", rect, ...settings }),
    }),
  onHeight({ set, stores }, metres) {
    set({ level: rounded(metres, 2) });
    stores.notify(`Pad’s level is now ${rounded(metres, 2)} m.`);
  },
  cursor: ({ settings }) => ({ level: settings.level }),
  Panel: ({ fields }) => (
    <>
      <SettingMetres label="Level" field={fields.level} auto="Balances cut and fill" />
      <SettingSlider label="Banks" unit="°" field={fields.bankSlope} />
      <SettingMaterial label="Surface" field={fields.material} usual="The ground’s own" />
    </>
  ),
});
