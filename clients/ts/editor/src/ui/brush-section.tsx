import { ArrowDown, ArrowUp, X } from "lucide-react";
import { ToggleGroup } from "radix-ui";
import { LEVEL, RADIUS, STRENGTH } from "../state/brush.ts";
import { useBrush, useEditor } from "./context.ts";
import { NumberField } from "./controls/number-field.tsx";
import { Section } from "./controls/section.tsx";
import { SliderField } from "./controls/slider-field.tsx";

export function BrushSection() {
  const { setState } = useEditor().brush;
  const { tool, radius, strength } = useBrush((brush) => brush);
  return (
    <Section title="Brush">
      <SliderField
        label="Size"
        unit="m"
        range={RADIUS}
        value={radius}
        onChange={(to) => setState({ radius: to })}
      />
      <SliderField
        label="Strength"
        range={STRENGTH}
        value={strength}
        onChange={(to) => setState({ strength: to })}
      />
      {tool === "sculpt" && <Direction />}
      {tool === "flatten" && <Level />}
    </Section>
  );
}

function Direction() {
  const { setState } = useEditor().brush;
  const { lower, flipped } = useBrush((brush) => brush);
  return (
    <div className="row">
      <span>Direction</span>
      <ToggleGroup.Root
        className="segments"
        type="single"
        aria-label="Direction"
        value={lower === flipped ? "raise" : "lower"}
        onValueChange={(picked) => picked && setState({ lower: picked === "lower" })}
      >
        <ToggleGroup.Item value="raise">
          <ArrowUp size={13} />
          Raise
        </ToggleGroup.Item>
        <ToggleGroup.Item value="lower">
          <ArrowDown size={13} />
          Lower
        </ToggleGroup.Item>
      </ToggleGroup.Root>
    </div>
  );
}

function Level() {
  const { setState } = useEditor().brush;
  const level = useBrush((brush) => brush.level);
  const empty = { reads: "auto", onEmptied: () => setState({ level: undefined }) };
  return (
    <NumberField
      label="Level"
      unit="m"
      range={LEVEL}
      value={level}
      empty={empty}
      onChange={(to) => setState({ level: to })}
    >
      {level === undefined ? (
        <span className="muted">Where it starts</span>
      ) : (
        <button type="button" className="chip" aria-label="Set the level to auto" onClick={empty.onEmptied}>
          auto
          <X size={12} />
        </button>
      )}
    </NumberField>
  );
}
