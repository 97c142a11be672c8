import { Slider } from "radix-ui";
import { type PointerEvent, useRef, useState } from "react";
import { clampTo, type Range } from "../../state/numbers.ts";
import { isWithin, POPUPS } from "../../viewport/input/listen.ts";
import { useEditor } from "../context.ts";
import { NumberField, type NumberFieldProps } from "./number-field.tsx";
import { TouchSlide } from "./touch-slide.ts";

interface Props extends NumberFieldProps {
  value: number;
  onDrag(value: number): void;
  /** The slider's, where more may be typed than is useful to slide over. */
  sliderRange?: Range;
}

const WITHOUT_RING = { preventScroll: true, focusVisible: false };

export function SliderField(props: Props) {
  const { label, range, sliderRange = range, value, onDrag, onChange } = props;
  const { canvas } = useEditor();
  const [touch] = useState(() => new TouchSlide());
  // Radix commits at each repeat of a held key, and not at all for a drag that comes back to its start.
  const slid = useRef<number>(undefined);
  const end = () => {
    if (slid.current !== undefined && touch.state !== "scrolling") onChange(slid.current);
    slid.current = undefined;
    touch.state = "sliding";
  };
  const slide = ([to = value]: number[]) => {
    slid.current = clampTo(range, to);
    if (touch.state === "sliding") onDrag(slid.current);
  };
  const letGo = ({ currentTarget }: PointerEvent) => {
    end();
    // Space, Enter and Home are meant for the ground, unless the keyboard came to the slider.
    if (!isWithin(currentTarget, POPUPS)) canvas.focus(WITHOUT_RING);
  };
  const yieldToScroll = () => {
    if (touch.state === "undecided") touch.state = "scrolling";
  };
  return (
    <NumberField {...props}>
      <Slider.Root
        className="slider"
        style={{ touchAction: "pan-y" }}
        {...sliderRange}
        value={[clampTo(sliderRange, value)]}
        onValueChange={slide}
        onPointerDown={(event) => touch.press(event)}
        onPointerMove={(event) => touch.move(event)}
        onPointerCancel={yieldToScroll}
        onLostPointerCapture={letGo}
        onKeyUp={end}
        onBlur={end}
      >
        <Slider.Track className="slider-track">
          <Slider.Range className="slider-range" />
        </Slider.Track>
        <Slider.Thumb className="slider-thumb" aria-label={label} />
      </Slider.Root>
    </NumberField>
  );
}
