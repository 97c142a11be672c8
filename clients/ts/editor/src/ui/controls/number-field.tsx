import { type KeyboardEvent, type PointerEvent, type ReactNode, useId, useRef, useState } from "react";
import { clampTo, numberIn, type Range, rounded } from "../../state/numbers.ts";
import { useEditor } from "../context.ts";
import { FieldProblem, problemAttributes } from "./field-problem.tsx";
import { TouchSlide } from "./touch-slide.ts";

export interface NumberFieldProps {
  label: string;
  unit?: string;
  range: Range;
  value: number | undefined;
  /** A value was typed, or a drag ended on it. */
  onChange(value: number): void;
  /** A drag is passing a value. */
  onDrag?(value: number): void;
  /** Escape ended a drag. Left out, the drag passes the value that it began at. */
  onCallOff?(): void;
  /** What an empty field reads, and what emptying it does. */
  empty?: { reads: string; onEmptied(): void };
  /** In a form, what is wrong shows under the field instead of passing over the view. */
  form?: { problem: string | undefined };
  /** Shown between the label and the field. */
  children?: ReactNode;
}

const PIXELS_PER_STEP = 4;
const NUDGES: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** A number that is typed, nudged by the arrow keys, or dragged by its label. */
export function NumberField(props: NumberFieldProps) {
  const { label, unit, range, value, onChange, onDrag, onCallOff, empty, form, children } = props;
  const { stores } = useEditor();
  const [mistake, setMistake] = useState<string>();
  const notify = form ? setMistake : (text: string) => stores.refuse(text, label);
  const problem = mistake ?? form?.problem;
  const id = useId();
  /** What the field holds that has not been handed in. */
  const [typed, setTyped] = useState<string>();
  const drag = useRef({ x: 0, from: 0, moved: false, calledOff: false });
  const [touch] = useState(() => new TouchSlide());
  const shown = value === undefined ? "" : String(rounded(value));

  const pass = (to: number) => {
    setTyped(String(clampTo(range, to)));
    onDrag?.(clampTo(range, to));
  };
  const handIn = (text: string | undefined, evenIfSame: boolean) => {
    setTyped(undefined);
    setMistake(undefined);
    if (text === undefined || (text === shown && !evenIfSame)) return;
    stores.clearRefusal(label);
    const number = numberIn(text, unit);
    if (number !== undefined) {
      if (number < range.min || number > range.max)
        notify(`${label} runs from ${range.min} to ${range.max}.`);
      onChange(clampTo(range, number));
    } else if (text.trim() === "" || text.trim() === empty?.reads) empty?.onEmptied();
    else notify(`${label} takes a number, and “${text.trim()}” is not one.`);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    const { key, shiftKey, currentTarget: input } = event;
    if (key === "Escape") input.value = shown;
    if (key === "Escape" || key === "Enter") input.blur();
    const steps = (NUDGES[key] ?? 0) * (shiftKey ? 10 : 1);
    if (steps === 0) return;
    event.preventDefault();
    pass((numberIn(input.value, unit) ?? 0) + steps * range.step);
  };
  const startDrag = (event: PointerEvent) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    touch.press(event);
    drag.current = { x: event.clientX, from: value ?? 0, moved: false, calledOff: false };
    const [label, { pointerId }, dragging] = [event.currentTarget, event, new AbortController()];
    const callOff = (key: globalThis.KeyboardEvent) => {
      if (key.key !== "Escape") return;
      key.stopPropagation();
      drag.current.calledOff = true;
      label.releasePointerCapture(pointerId);
      setTyped(undefined);
      if (onCallOff) onCallOff();
      else if (value !== undefined) onDrag?.(value);
    };
    addEventListener("keydown", callOff, { capture: true, signal: dragging.signal });
    label.addEventListener("lostpointercapture", () => dragging.abort(), { once: true });
  };
  const moveDrag = (event: PointerEvent) => {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    touch.move(event);
    if (touch.state !== "sliding") return;
    const steps = Math.trunc((event.clientX - drag.current.x) / PIXELS_PER_STEP);
    drag.current.moved ||= steps !== 0;
    if (drag.current.moved) pass(drag.current.from + steps * range.step);
  };

  return (
    <>
      <div className="row">
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: it only keeps a drag's end from focusing the field */}
        <label
          htmlFor={id}
          className="draggable"
          onPointerDown={startDrag}
          onPointerMove={moveDrag}
          onLostPointerCapture={() => drag.current.moved && !drag.current.calledOff && handIn(typed, true)}
          onClick={(event) => drag.current.moved && event.preventDefault()}
        >
          {label}
        </label>
        {children && <div className="row-middle">{children}</div>}
        <div className="field">
          <input
            id={id}
            data-number
            inputMode={range.min < 0 ? "text" : "decimal"}
            {...problemAttributes(id, problem)}
            autoComplete="off"
            placeholder={empty?.reads}
            value={typed ?? shown}
            onChange={(event) => setTyped(event.target.value)}
            onFocus={(event) => event.target.select()}
            onBlur={(event) => handIn(event.target.value, false)}
            onKeyDown={onKeyDown}
            onKeyUp={({ key }) => key in NUDGES && handIn(typed, true)}
          />
          {unit && (typed ?? shown) !== "" && <span>{unit}</span>}
        </div>
      </div>
      <FieldProblem id={id} problem={problem} />
    </>
  );
}
