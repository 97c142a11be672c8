import type { Schemas } from "../protocol.ts";

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json;
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The keys that a JSON Pointer steps through. */
export function keysOf(pointer: string): string[] {
  const keys = pointer.split("/").slice(1);
  return keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** Reads own keys only: a region may be named `__proto__` or `constructor`. */
export function child(parent: Json | undefined, key: string): Json | undefined {
  if (Array.isArray(parent)) return /^\d+$/.test(key) ? parent[Number(key)] : undefined;
  return isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

/** Gives the patched document, which shares all that did not change with the one given. */
export function applyOp(document: Json, op: Schemas["PatchOp"]): Json {
  const misfit = () => new Error(`cannot ${op.op} ${op.path}: the map has no such place`);
  const value = op.op === "remove" ? undefined : (op.value as Json);

  const patch = (parent: Json | undefined, [key, ...deeper]: string[]): Json | undefined => {
    if (key === undefined) return value;
    const inserts = op.op === "add" && deeper.length === 0;
    if (!inserts && child(parent, key) === undefined) throw misfit();
    const next = patch(child(parent, key), deeper);
    if (Array.isArray(parent)) {
      const index = key === "-" ? parent.length : Number(key);
      if (!(index >= 0 && index <= parent.length)) throw misfit();
      return parent.toSpliced(index, inserts ? 0 : 1, ...(next === undefined ? [] : [next]));
    }
    if (!isObject(parent)) throw misfit();
    // A computed key defines a property, where an assignment to `__proto__` would set the prototype.
    if (next !== undefined) return { ...parent, [key]: next };
    return Object.fromEntries(Object.entries(parent).filter(([name]) => name !== key));
  };
  return patch(document, keysOf(op.path)) ?? null;
}
