import type { Schemas } from "@spawnite/client";
import { scaleOf } from "../../state/cell-scale.ts";
import { rounded } from "../../state/numbers.ts";
import { NumberField } from "../controls/number-field.tsx";
import type { Refusals } from "./answers.ts";

export interface Grid {
  width: number;
  /** Left out, the map is square. */
  depth?: number;
  cell: number;
}

export const MOST_METRES = 65_536_000;
export const CELL = { min: 0.01, max: 1000, step: 0.25 };

/** The grid as the API takes it. A field holds millimetres, which may miss a whole number of a survey's cells. */
export function specOf({ width, depth = width, cell }: Grid): { size: Schemas["Size"]; cell: number } {
  const exact = (metres: number) => {
    const whole = rounded(Math.round(metres / cell) * cell, 9);
    return Math.abs(whole - metres) < 0.001 ? whole : metres;
  };
  return { size: width === depth ? exact(width) : [exact(width), exact(depth)], cell };
}

interface Props {
  value: Grid;
  refusals: Refusals;
  onChange(grid: Grid): void;
}

export function GridFields({ value, refusals, onChange }: Props) {
  const field = (name: keyof Grid, problem: string | undefined) => {
    const set = (to: number) => onChange({ ...value, [name]: to });
    return { unit: "m", value: value[name], form: { problem }, onChange: set, onDrag: set };
  };
  const range = { min: 0, max: MOST_METRES, step: 16 * scaleOf(value.cell) };
  const square = { reads: "same", onEmptied: () => onChange({ ...value, depth: undefined }) };
  const isSquare = value.depth === undefined;
  return (
    <>
      <NumberField label="Width" range={range} {...field("width", isSquare ? refusals.size : undefined)}>
        <span className="muted">West to east</span>
      </NumberField>
      <NumberField
        label="Depth"
        range={range}
        empty={square}
        {...field("depth", isSquare ? undefined : refusals.size)}
      >
        <span className="muted">North to south</span>
      </NumberField>
      <NumberField label="Cell" range={CELL} {...field("cell", refusals.cell)}>
        <span className="muted">Between two heights</span>
      </NumberField>
    </>
  );
}
