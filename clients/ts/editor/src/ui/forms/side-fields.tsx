import { type GroundGrid, gridOf } from "@spawnite/client";
import { rounded } from "../../state/numbers.ts";
import { NumberField } from "../controls/number-field.tsx";
import { counted, titled } from "../wording.ts";
import { MOST_METRES } from "./grid-fields.tsx";

const SIDES = ["north", "east", "south", "west"] as const;
const CELLS_PER_STEP = 8;

/** Metres to add on each side, in whole cells. A negative amount crops. */
export type Extension = Record<(typeof SIDES)[number], number>;

export const NO_EXTENSION: Extension = { north: 0, east: 0, south: 0, west: 0 };

/** Undefined if nothing would be left. */
export function extended(grid: GroundGrid, { north, east, south, west }: Extension): GroundGrid | undefined {
  const size = [grid.width + west + east, grid.depth + north + south].map((metres) => rounded(metres, 9));
  const center = [grid.center[0] + (east - west) / 2, grid.center[1] + (south - north) / 2];
  return Math.min(...size) > grid.cell / 2 ? gridOf({ size, center, cell: grid.cell }) : undefined;
}

interface Props {
  value: Extension;
  cell: number;
  onChange(extension: Extension): void;
}

export function SideFields({ value, cell, onChange }: Props) {
  const range = { min: -MOST_METRES, max: MOST_METRES, step: CELLS_PER_STEP * cell };
  return SIDES.map((side) => {
    const set = (metres: number) => {
      const whole = Math.round(metres / cell) || Math.sign(metres);
      onChange({ ...value, [side]: rounded(whole * cell, 9) });
    };
    const cells = Math.round(value[side] / cell);
    return (
      <NumberField
        key={side}
        label={titled(side)}
        unit="m"
        range={range}
        value={value[side]}
        empty={{ reads: "0", onEmptied: () => set(0) }}
        form={{ problem: undefined }}
        onChange={set}
        onDrag={set}
      >
        <span className="side-change" data-crops={cells < 0}>
          {cells !== 0 && `${cells < 0 ? "Crops" : "Adds"} ${counted(Math.abs(cells), "cell")}`}
        </span>
      </NumberField>
    );
  });
}
