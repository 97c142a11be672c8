import { Slider } from "radix-ui";
import { within } from "../../state/brush.ts";
import { NumberField, type NumberFieldProps } from "./number-field.tsx";

export function SliderField(props: NumberFieldProps & { value: number }) {
  const { label, range, value, onChange } = props;
  return (
    <NumberField {...props}>
      <Slider.Root
        className="slider"
        {...range}
        value={[value]}
        onValueChange={([slid = value]) => onChange(within(range, slid))}
      >
        <Slider.Track className="slider-track">
          <Slider.Range className="slider-range" />
        </Slider.Track>
        <Slider.Thumb className="slider-thumb" aria-label={label} />
      </Slider.Root>
    </NumberField>
  );
}
