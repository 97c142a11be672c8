import { Spline } from "lucide-react";
import type { Threshold } from "../../state/conditions.ts";
import { clampTo } from "../../state/numbers.ts";
import type { Measure } from "./measures.ts";
import { NumberField } from "./number-field.tsx";
import { Tip } from "./tip.tsx";

interface Props {
  measure: Measure;
  value: Threshold;
  onChange(value: Threshold): void;
  onDrag(value: Threshold): void;
}

/** One number, or once it is softened the two that it eases between and its roughness. */
export function ThresholdField({ measure, value, onChange, onDrag }: Props) {
  const { label, unit, range, ease } = measure;
  const isSoft = Array.isArray(value);
  const [from = 0, to = from, roughness = 0] = [value].flat();
  const number = (changed: (number: number) => number[]) => {
    const whole = (number: number) =>
      isSoft ? changed(number).filter((it, at) => at < 2 || it > 0) : number;
    return { unit, onChange: (it: number) => onChange(whole(it)), onDrag: (it: number) => onDrag(whole(it)) };
  };
  const toggle = () =>
    onChange(
      isSoft
        ? clampTo(range, (from + to) / 2)
        : [-0.5, 0.5].map((side) => clampTo(range, from + side * ease)),
    );
  return (
    <>
      <NumberField label={label} range={range} value={from} {...number((it) => [it, to, roughness])}>
        <Tip text={isSoft ? "Give it a hard edge" : "Give it a soft edge"}>
          <button
            type="button"
            className="icon-button soften"
            aria-label={`Soften “${label}”`}
            aria-pressed={isSoft}
            onClick={toggle}
          >
            <Spline size={13} />
          </button>
        </Tip>
      </NumberField>
      {isSoft && (
        <div className="threshold-edge">
          <NumberField
            label="Easing to"
            range={range}
            value={to}
            {...number((it) => [from, it, roughness])}
          />
          <NumberField
            label="Roughness"
            range={{ ...range, min: 0 }}
            value={roughness}
            {...number((it) => [from, to, it])}
          />
        </div>
      )}
    </>
  );
}
