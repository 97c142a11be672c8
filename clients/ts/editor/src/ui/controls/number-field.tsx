import { type KeyboardEvent, type PointerEvent, type ReactNode, useId, useRef, useState } from "react";
import { within } from "../../state/brush.ts";

export interface NumberFieldProps {
  label: string;
  unit?: string;
  range: { min: number; max: number; step: number };
  value: number | undefined;
  onChange(value: number): void;
  /** What an empty field reads, and what emptying it does. */
  empty?: { reads: string; onEmptied(): void };
  /** Shown between the label and the field. */
  children?: ReactNode;
}

const PIXELS_PER_STEP = 4;

/** A number that is typed, nudged by the arrow keys, or dragged by its label. */
export function NumberField({ label, unit, range, value, onChange, empty, children }: NumberFieldProps) {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const dragStart = useRef({ x: 0, value: 0 });

  const commit = (text: string) => {
    setTyped(undefined);
    if (text === String(value ?? "")) return;
    const number = Number.parseFloat(text.replace(",", ".").replace("−", "-"));
    if (Number.isFinite(number)) onChange(within(range, number));
    else if (text.trim() === "" || text.trim() === empty?.reads) empty?.onEmptied();
  };
  const onKeyDown = ({ key, shiftKey, currentTarget }: KeyboardEvent<HTMLInputElement>) => {
    if (key === "Escape") currentTarget.value = String(value ?? "");
    if (key === "Escape" || key === "Enter") currentTarget.blur();
    if (key !== "ArrowUp" && key !== "ArrowDown") return;
    setTyped(undefined);
    onChange(within(range, (value ?? 0) + (key === "ArrowUp" ? 1 : -1) * (shiftKey ? 10 : 1) * range.step));
  };
  const startDrag = (event: PointerEvent) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    dragStart.current = { x: event.clientX, value: value ?? 0 };
  };
  const drag = (event: PointerEvent) => {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const steps = Math.trunc((event.clientX - dragStart.current.x) / PIXELS_PER_STEP);
    if (steps !== 0 || value !== undefined)
      onChange(within(range, dragStart.current.value + steps * range.step));
  };

  return (
    <div className="row">
      <label htmlFor={id} onPointerDown={startDrag} onPointerMove={drag}>
        {label}
      </label>
      <div className="row-middle">{children}</div>
      <div className="field">
        <input
          id={id}
          inputMode={range.min < 0 ? "text" : "decimal"}
          autoComplete="off"
          placeholder={empty?.reads}
          value={typed ?? value ?? ""}
          onChange={(event) => setTyped(event.target.value)}
          onFocus={(event) => event.target.select()}
          onBlur={(event) => commit(event.target.value)}
          onKeyDown={onKeyDown}
        />
        {unit && value !== undefined && <span>{unit}</span>}
      </div>
    </div>
  );
}
