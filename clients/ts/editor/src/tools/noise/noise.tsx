import { AudioWaveform } from "lucide-react";
import { PARAMETERS } from "../../generated/parameters.ts";
import { cellScaled } from "../../state/cell-scale.ts";
import { flagSetting, numberSetting, seedSetting } from "../../state/setting.ts";
import { FULL_BRUSH } from "../../toolkit/footprint.ts";
import { StrokeGesture } from "../../toolkit/stroke-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SettingSeed, SettingSlider, SettingSwitch } from "../../ui/controls/setting-fields.tsx";
import { SIZE_HINT, STRENGTH_HINT } from "../../ui/hints.ts";

const { amplitude, scale, octaves, seed } = PARAMETERS.noise;

export const noise = defineTool({
  name: "noise",
  category: "sculpt",
  key: 7,
  Icon: AudioWaveform,
  description: "Roughen the ground",
  hints: [["Roughen", "Drag"], SIZE_HINT, STRENGTH_HINT],
  brush: FULL_BRUSH,
  settings: {
    // Twice the API's default, since the brush starts at half strength. At 0 it would do nothing.
    amplitude: cellScaled(numberSetting({ ...amplitude, default: 2, min: 0.1, step: 0.1 })),
    scale: cellScaled(numberSetting({ ...scale, step: 1 })),
    octaves: numberSetting({ ...octaves, step: 1 }),
    ridged: flagSetting(),
    seed: seedSetting(seed),
  },
  gesture: (context) =>
    new StrokeGesture(context, ({ settings }, dab) => ({ tool: "noise", ...dab, ...settings })),
  Panel: ({ fields }) => (
    <>
      <SettingSlider label="Amplitude" unit="m" field={fields.amplitude} slidesTo={20} />
      <SettingSlider label="Scale" unit="m" field={fields.scale} slidesTo={128} />
      <SettingSlider label="Octaves" field={fields.octaves} slidesTo={8} />
      <SettingSwitch label="Ridged" detail="Sharp crests" field={fields.ridged} />
      <SettingSeed field={fields.seed} />
    </>
  ),
});
