import { useBrushFields, useHeldTool } from "../context.ts";
import { Section } from "../controls/section.tsx";
import { SettingChoice, SettingSlider } from "../controls/setting-fields.tsx";
import { titled } from "../wording.ts";

const MOST_SLID_RADIUS = 100;

/** The brush settings that the tool in hand uses, and then its own. */
export function BrushSection() {
  const held = useHeldTool();
  const fields = useBrushFields();
  const { tool, size } = held;
  const { radius, strength, falloff, shape } = held.footprint;
  return (
    <Section id="brush" title={tool ? titled(tool.name) : "Brush"}>
      {radius !== undefined && (
        <SettingSlider label="Size" unit="m" field={fields[size]} slidesTo={MOST_SLID_RADIUS} />
      )}
      {strength !== undefined && <SettingSlider label="Strength" field={fields.strength} />}
      {falloff !== undefined && <SettingSlider label="Falloff" field={fields.falloff} />}
      {shape !== undefined && <SettingChoice label="Shape" field={fields.shape} />}
      {tool?.Panel && <tool.Panel {...held} />}
    </Section>
  );
}
