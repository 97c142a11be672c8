import { Dices, Undo2 } from "lucide-react";
import { type Range, rounded } from "../../state/numbers.ts";
import type { Field } from "../../state/setting.ts";
import { useBrushFields, useStatus } from "../context.ts";
import { NameSelect } from "./name-select.tsx";
import { NumberField } from "./number-field.tsx";
import { Segments } from "./segments.tsx";
import { SliderField } from "./slider-field.tsx";
import { SwitchRow } from "./switch-row.tsx";

export type RangeField<Value> = Field<Value> & { range: Range };

interface SliderProps {
  label: string;
  unit?: string;
  field: RangeField<number>;
  /** The slider's end, where more may be typed. It is scaled as the field is. */
  slidesTo?: number;
}

export function SettingSlider({
  field: { value, set, range, scale = 1 },
  slidesTo = Infinity,
  ...words
}: SliderProps) {
  // The daemon takes no fraction of an octave or of a pass.
  const change = (to: number) => set(range.step === 1 ? rounded(to, 0) : to);
  const sliderRange = { ...range, max: Math.min(range.max, slidesTo * scale) };
  return <SliderField {...words} {...{ range, sliderRange, value }} onDrag={change} onChange={change} />;
}

interface ChoiceProps<Choice> {
  label: string;
  field: Field<Choice> & { choices: readonly Choice[] };
}

export function SettingChoice<Choice extends string>({ label, field }: ChoiceProps<Choice>) {
  return <Segments label={label} choices={field.choices} value={field.value} onChange={field.set} />;
}

/** A choice that Clear overrides. Choosing turns Clear off. */
export function ChoiceUnlessClear<Choice extends string>({ label, field }: ChoiceProps<Choice>) {
  const { clear } = useBrushFields();
  const choose = (choice: Choice) => {
    field.set(choice);
    clear.set(false);
  };
  return (
    <Segments
      label={label}
      choices={field.choices}
      value={clear.value ? undefined : field.value}
      onChange={choose}
    />
  );
}

export function SettingSwitch({ field, ...words }: { label: string; detail: string; field: Field<boolean> }) {
  return <SwitchRow {...words} checked={field.value} onChange={field.set} />;
}

interface MetresProps {
  label: string;
  field: RangeField<number | undefined>;
  /** What auto means. */
  auto: string;
}

/** Metres, or auto while it is empty. */
export function SettingMetres({ label, field: { value, set, range }, auto }: MetresProps) {
  const empty = { reads: "auto", onEmptied: () => set(undefined) };
  return (
    <NumberField {...{ label, range, value, empty }} unit="m" onDrag={set} onChange={set}>
      {value === undefined ? (
        <span className="muted">{auto}</span>
      ) : (
        <button
          type="button"
          className="chip"
          aria-label={`Set the ${label.toLowerCase()} back to auto`}
          onClick={empty.onEmptied}
        >
          <Undo2 size={12} />
          Back to auto
        </button>
      )}
    </NumberField>
  );
}

export function BrushLevel() {
  return <SettingMetres label="Level" field={useBrushFields().level} auto="Where a stroke starts" />;
}

const MOST_SHUFFLED = 10_000;

export function SettingSeed({ field: { value, set, range } }: { field: RangeField<number> }) {
  return (
    <NumberField label="Seed" range={range} value={value} onChange={(to) => set(rounded(to, 0))}>
      <button type="button" className="chip" onClick={() => set(Math.floor(Math.random() * MOST_SHUFFLED))}>
        <Dices size={13} />
        Shuffle
      </button>
    </NumberField>
  );
}

interface MaterialProps {
  label: string;
  field: Field<string | undefined>;
  /** The material that the daemon uses when none is given. */
  usual: string;
}

export function SettingMaterial({ label, field, usual }: MaterialProps) {
  const known = useStatus(({ materials }) => materials).map(({ name }) => name);
  // One remembered from another map is listed, since it is what the daemon will be asked for.
  const names = [...new Set([...known, field.value ?? usual])].filter((name) => name !== usual);
  return (
    <div className="row">
      <span>{label}</span>
      <NameSelect label={label} names={names} value={field.value} none={usual} onChange={field.set} />
    </div>
  );
}
