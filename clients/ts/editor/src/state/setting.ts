import { isCellScaled, rangeOn, scaleOf } from "./cell-scale.ts";
import type { Range } from "./numbers.ts";
import { type Check, checkFlag, checkName, checkNumberIn, checkOneOf } from "./persisted.ts";

/** Describes one setting of a tool or of the brush. */
export interface Setting<Value> {
  default: Value;
  /** Checks what the browser stored. Without it, the setting is not stored. */
  check?: Check<Value>;
  /** Part of a step that is under way. It is reset by Escape, and when the tool is put down. */
  isTransient?: boolean;
}

export type Settings = Record<string, Setting<unknown>>;
export type ValuesOf<Own extends Settings> = { [Name in keyof Own]: Own[Name]["default"] };

/** A setting with its value, as a control takes it. */
export interface Field<Value> {
  value: Value;
  set(value: Value): void;
  /** What its range was multiplied by, if it follows the cell. */
  scale?: number;
}
export type FieldsOf<Own extends Settings> = { [Name in keyof Own]: Own[Name] & Field<Own[Name]["default"]> };

/** A parameter of `PARAMETERS` and a step. If it must be `above` a number, it starts one step above. */
type Limits = { max: number; step: number } & ({ min: number } | { above: number });

function rangeOf(limits: Limits): Range {
  const { max, step } = limits;
  return { min: "min" in limits ? limits.min : limits.above + step, max, step };
}

export function numberSetting(limits: Limits & { default: number }): Setting<number> & { range: Range } {
  const range = rangeOf(limits);
  return { default: limits.default, range, check: checkNumberIn(range) };
}

/** A number that is automatic while it is undefined. */
export function autoSetting(limits: Limits): Setting<number | undefined> & { range: Range } {
  const range = rangeOf(limits);
  return { default: undefined, range, check: checkNumberIn(range) };
}

export function choiceSetting<const Choice extends string>(parameter: {
  choices: readonly Choice[];
  default: NoInfer<Choice>;
}): Setting<Choice> & { choices: readonly Choice[] } {
  return { ...parameter, check: checkOneOf(parameter.choices) };
}

export function flagSetting(isOn = false): Setting<boolean> {
  return { default: isOn, check: checkFlag };
}

export function nameSetting(): Setting<string | undefined> {
  return { default: undefined, check: checkName };
}

/** The API takes any seed. The field needs ends, and has room for six digits. */
export function seedSetting(parameter: { default: number }) {
  return numberSetting({ ...parameter, min: 0, max: 999_999, step: 1 });
}

/** The API takes any angle. A slider needs ends. */
export function angleSetting(parameter: { default: number }) {
  return numberSetting({ ...parameter, min: -180, max: 180, step: 1 });
}

/** For a value that makes sense only in one place or on one map. */
export function unstored<Described extends Setting<unknown>>(setting: Described): Described {
  return { ...setting, check: undefined };
}

/** One value for each setting. */
export function mapSettings<Result>(
  settings: Settings,
  convert: (setting: Setting<unknown>, name: string) => Result,
): Record<string, Result> {
  return Object.fromEntries(Object.entries(settings).map(([name, it]) => [name, convert(it, name)]));
}

export function defaultsOf<Own extends Settings>(settings: Own): ValuesOf<Own> {
  return mapSettings(settings, (setting) => setting.default) as ValuesOf<Own>;
}

export function fieldsOf<Own extends Settings>(
  settings: Own,
  values: ValuesOf<Own>,
  set: (change: Record<string, unknown>) => void,
  cell: number,
): FieldsOf<Own> {
  return mapSettings(settings, (setting, name) => ({
    ...setting,
    ...(isCellScaled(setting) && { range: rangeOn(setting, cell), scale: scaleOf(cell) }),
    value: values[name],
    set: (value: unknown) => set({ [name]: value }),
  })) as FieldsOf<Own>;
}
