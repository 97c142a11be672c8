import type { PropertyField, PropertyTypes } from "@spawnite/client";
import type { Properties } from "./status.ts";

export type Fields = Record<string, PropertyField>;

/** A key may be any text, `constructor` too. */
export function own<Value>(table: Record<string, Value> | undefined, key: unknown): Value | undefined {
  return table && typeof key === "string" && Object.hasOwn(table, key) ? table[key] : undefined;
}

/** The properties that all of these have, with one value. */
export function sharedBy([first = {}, ...rest]: readonly Properties[]): Properties {
  const isShared = ([key, value]: [string, unknown]) =>
    rest.every((other) => JSON.stringify(own(other, key)) === JSON.stringify(value));
  return Object.fromEntries(Object.entries(first).filter(isShared));
}

export function fieldsOfType(types: PropertyTypes, type: unknown): Fields | undefined {
  const declared = own(types, type);
  return declared && (declared.fields ?? {});
}

/** What makes each of these a valid one of a type: nulls for what does not fit it, and values for what it needs. */
export function changeOfType(all: readonly Properties[], type: string, fields: Fields) {
  const misfits = all.flatMap((properties) =>
    Object.keys(properties).filter((key) => key !== "type" && !fits(own(fields, key), properties[key])),
  );
  const dropped = [...new Set(misfits)];
  const needed = Object.entries(fields).filter(
    ([key, { required }]) => required && (dropped.includes(key) || all.some((it) => !Object.hasOwn(it, key))),
  );
  const set: Properties = Object.fromEntries([
    ["type", type],
    ...dropped.map((key) => [key, null]),
    ...needed.map(([key, field]) => [key, firstValue(field)]),
  ]);
  return { set, dropped };
}

function fits(field: PropertyField | undefined, value: unknown): boolean {
  switch (field?.type) {
    case "number":
    case "integer":
      return (
        typeof value === "number" &&
        (field.type === "number" || Number.isInteger(value)) &&
        value >= (field.min ?? value) &&
        value <= (field.max ?? value)
      );
    case "choice":
      return field.choices?.some((choice) => choice === value) ?? false;
    case "colour":
      return typeof value === "string" && /^#[0-9a-f]{6}$/i.test(value);
    default:
      return field?.type === "json" || field?.type === typeof value;
  }
}

function firstValue({ type, choices, min, max, default: given }: PropertyField): unknown {
  const number = Math.min(Math.max(0, min ?? 0), max ?? Infinity);
  const values = {
    string: "",
    number,
    integer: Math.ceil(number),
    boolean: false,
    colour: "#ffffff",
    choice: choices?.[0],
    json: {},
  };
  return given ?? values[type];
}

/** Throws a `SyntaxError` for text that is not JSON, or that holds a number which JSON cannot carry. */
export function parseJson(text: string): unknown {
  return JSON.parse(text, (_, value) => {
    if (typeof value === "number" && !Number.isFinite(value)) throw new SyntaxError("a number is too large");
    return value;
  });
}

/** `3`, `true` and `[1, 2]` are read as JSON. Anything else is text, and so is a number that would lose digits. */
export function valueIn(text: string): unknown {
  try {
    const value = parseJson(text);
    const isLossy = Number.isInteger(value) && !Number.isSafeInteger(value);
    return value === null || isLossy ? text : value;
  } catch {
    return text;
  }
}
