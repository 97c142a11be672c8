import { clampTo, type Range, rounded } from "./numbers.ts";

/** The round number nearest to a cell's metres: 1, 2 or 5 times a power of ten. 93 m cells give 100. */
export function scaleOf(cell: number): number {
  const power = 10 ** Math.floor(Math.log10(cell));
  const misfit = (scale: number) => Math.abs(Math.log(scale / cell));
  const scales = [1, 2, 5, 10].map((times) => rounded(times * power));
  return scales.reduce((best, scale) => (misfit(scale) < misfit(best) ? scale : best));
}

/** A length in metres that is described and stored as for 1 m cells, and is scaled to the open map's. */
export interface CellScaled {
  range: Range;
  /** The largest value on a map of this cell. */
  mostOn(cell: number): number;
}

/** `mostOn` is for a length whose limit follows the cell too. */
export function cellScaled<Described extends { range: Range }>(
  setting: Described,
  mostOn: CellScaled["mostOn"] = () => setting.range.max,
): Described & CellScaled {
  return { ...setting, mostOn };
}

export function isCellScaled(setting: object | undefined): setting is CellScaled {
  return setting !== undefined && "mostOn" in setting;
}

export function rangeOn({ range, mostOn }: CellScaled, cell: number): Range {
  const scale = scaleOf(cell);
  return { min: rounded(range.min * scale), max: rounded(mostOn(cell)), step: rounded(range.step * scale) };
}

type Described = Record<string, object>;

/** Stored values as they are on a map of this cell. */
export function valuesOn<Values extends object>(settings: Described, stored: Values, cell: number): Values {
  return converted(settings, stored, (value, setting) =>
    clampTo(rangeOn(setting, cell), value * scaleOf(cell)),
  );
}

/** The reverse of `valuesOn`. */
export function valuesToStore<Values extends object>(
  settings: Described,
  values: Values,
  cell: number,
): Values {
  return converted(settings, values, (value) => value / scaleOf(cell));
}

function converted<Values extends object>(
  settings: Described,
  values: Values,
  convert: (value: number, setting: CellScaled) => number,
): Values {
  const entries = Object.entries(values).map(([name, value]) => {
    const setting = settings[name];
    return [name, isCellScaled(setting) ? convert(value, setting) : value];
  });
  return Object.fromEntries(entries);
}
