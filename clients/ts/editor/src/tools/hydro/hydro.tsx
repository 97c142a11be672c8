import { CloudRain } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { autoSetting, numberSetting, seedSetting, unstored } from "../../state/setting.ts";
import { FULL_BRUSH } from "../../toolkit/footprint.ts";
import { StrokeGesture } from "../../toolkit/stroke-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SettingMetres, SettingSeed, SettingSlider } from "../../ui/controls/setting-fields.tsx";
import { SIZE_HINT, STRENGTH_HINT } from "../../ui/hints.ts";
import { WholeMap } from "../erode/whole-map.tsx";

export const hydro = defineTool({
  name: "hydro",
  category: "sculpt",
  key: 6,
  Icon: CloudRain,
  description: "Let rain cut ridges and valleys. Best with a large brush",
  hints: [["Rain", "Hold"], SIZE_HINT, STRENGTH_HINT],
  brush: FULL_BRUSH,
  settings: {
    valleySize: unstored(autoSetting({ ...PARAMETERS.hydro.valleySize, step: 1 })),
    hardness: numberSetting({ ...PARAMETERS.hydro.hardness, step: 0.05 }),
    amount: numberSetting({ ...PARAMETERS.hydro.amount, step: 0.01 }),
    seed: seedSetting(PARAMETERS.hydro.seed),
  },
  gesture: (context) =>
    new StrokeGesture(context, ({ settings }, dab) => ({ tool: "hydro", ...dab, ...settings })),
  Panel: ({ fields, settings, footprint: { strength, where } }) => (
    <>
      <SettingMetres label="Valleys" field={fields.valleySize} auto="Apart, to suit the place" />
      <SettingSlider label="Hardness" field={fields.hardness} />
      <SettingSlider label="Amount" field={fields.amount} />
      <SettingSeed field={fields.seed} />
      <WholeMap edit={{ tool: "hydro", all: true, strength, where, ...settings }} />
    </>
  ),
});
