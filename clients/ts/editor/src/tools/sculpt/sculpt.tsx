import { ArrowDown, Mountain } from "lucide-react";
import { flagSetting } from "../../state/setting.ts";
import { LOWERING, SMOOTHING } from "../../toolkit/colours.ts";
import { FULL_BRUSH } from "../../toolkit/footprint.ts";
import { StrokeGesture } from "../../toolkit/stroke-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { MenuSwitch } from "../../ui/controls/menu-parts.tsx";
import { Segments } from "../../ui/controls/segments.tsx";
import { SettingSwitch } from "../../ui/controls/setting-fields.tsx";
import { SIZE_HINT } from "../../ui/hints.ts";
import { FLIP } from "../../ui/wording.ts";

export const sculpt = defineTool({
  name: "sculpt",
  category: "sculpt",
  key: 1,
  Icon: Mountain,
  description: "Raise or lower the ground",
  hints: [["Sculpt", "Drag"], ["Flip", FLIP], ["Smooth", "Shift"], SIZE_HINT],
  brush: FULL_BRUSH,
  settings: { lower: flagSetting(), clay: flagSetting() },
  gesture: (context) =>
    new StrokeGesture(context, ({ settings: { lower, clay }, modifiers: { ctrl, shift } }, dab) =>
      shift ? { tool: "smooth", ...dab } : { tool: "sculpt", ...dab, lower: lower !== ctrl, clay },
    ),
  cursor({ settings, modifiers }) {
    if (modifiers.shift) return { fill: SMOOTHING };
    return settings.lower === modifiers.ctrl ? {} : { fill: LOWERING };
  },
  Panel: ({ fields, settings, modifiers }) => (
    <>
      <Segments
        label="Direction"
        choices={["raise", "lower"]}
        value={settings.lower === modifiers.ctrl ? "raise" : "lower"}
        onChange={(picked) => fields.lower.set(picked === "lower")}
      />
      <SettingSwitch label="Clay" detail="Builds up in level slabs" field={fields.clay} />
    </>
  ),
  Menu: ({ fields: { lower } }) => (
    <MenuSwitch Icon={ArrowDown} label="Lower" on={lower.value} onSelect={() => lower.set(!lower.value)} />
  ),
});
