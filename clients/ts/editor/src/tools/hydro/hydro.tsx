import { CloudRain } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { seedSetting } from "../../state/setting.ts";
import { FULL_BRUSH } from "../../toolkit/footprint.ts";
import { StrokeGesture } from "../../toolkit/stroke-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SettingSeed } from "../../ui/controls/setting-fields.tsx";
import { SIZE_HINT, STRENGTH_HINT } from "../../ui/hints.ts";
import { passesSetting, WholeMap } from "../erode/whole-map.tsx";

export const hydro = defineTool({
  name: "hydro",
  category: "sculpt",
  key: 6,
  Icon: CloudRain,
  description: "Let rain cut channels. Best with a large brush",
  hints: [["Rain", "Hold"], SIZE_HINT, STRENGTH_HINT],
  brush: FULL_BRUSH,
  settings: { seed: seedSetting(PARAMETERS.hydro.seed), passes: passesSetting(PARAMETERS.hydro.passes) },
  gesture: (context) =>
    new StrokeGesture(context, ({ settings }, dab) => ({ tool: "hydro", ...dab, seed: settings.seed })),
  Panel: ({ fields, settings, footprint: { strength, where } }) => (
    <>
      <SettingSeed field={fields.seed} />
      <WholeMap passes={fields.passes} edit={{ tool: "hydro", all: true, strength, where, ...settings }} />
    </>
  ),
});
