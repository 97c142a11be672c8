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

type Container = Json[] | Record<string, Json>;

/**
 * Gives the patched document, which shares all that did not change with the one given. Each list or object on
 * the ops' paths is copied once, however many ops go through it.
 */
export function applyOps(document: Json, ops: readonly Schemas["PatchOp"][]): Json {
  const copies = new Set<Json>();
  const patch = (
    parent: Json | undefined,
    [key, ...deeper]: string[],
    op: Schemas["PatchOp"],
  ): Json | undefined => {
    if (key === undefined) return op.op === "remove" ? undefined : (op.value as Json);
    const invalid = () => new Error(`cannot ${op.op} ${op.path}: the map has no such place`);
    const inserts = op.op === "add" && deeper.length === 0;
    if (typeof parent !== "object" || parent === null) throw invalid();
    if (!inserts && child(parent, key) === undefined) throw invalid();
    const next = patch(child(parent, key), deeper, op);
    const copy = (
      copies.has(parent) ? parent : Array.isArray(parent) ? [...parent] : { ...parent }
    ) as Container;
    copies.add(copy);
    if (Array.isArray(copy)) {
      const index = key === "-" ? copy.length : Number(key);
      if (!(index >= 0 && index <= copy.length)) throw invalid();
      copy.splice(index, inserts ? 0 : 1, ...(next === undefined ? [] : [next]));
    } else if (next === undefined) delete copy[key];
    // An assignment to `__proto__` would set the prototype.
    else
      Object.defineProperty(copy, key, { value: next, enumerable: true, writable: true, configurable: true });
    return copy;
  };
  return ops.reduce((patched, op) => patch(patched, keysOf(op.path), op) ?? null, document);
}
