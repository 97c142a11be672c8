import { createJSONStorage, persist, type StateStorage } from "zustand/middleware";
import { createStore, type StoreApi } from "zustand/vanilla";
import { attempt } from "./attempt.ts";
import { clampTo, type Range } from "./numbers.ts";

/** Gives a stored value back if it is fit to use. */
export type Check<Value> = (stored: unknown) => Value | undefined;

export const checkFlag: Check<boolean> = (stored) => (typeof stored === "boolean" ? stored : undefined);
export const checkName: Check<string> = (stored) => (typeof stored === "string" && stored) || undefined;
export const checkNumberIn = (range: Range) => (stored: unknown) =>
  typeof stored === "number" ? clampTo(range, stored) : undefined;
export const checkOneOf =
  <Value>(choices: readonly Value[]) =>
  (stored: unknown) =>
    choices.find((choice) => choice === stored);
export const checkSomeOf =
  <Value>(choices: readonly Value[]) =>
  (stored: unknown) =>
    Array.isArray(stored) ? choices.filter((choice) => stored.includes(choice)) : undefined;

/** A full storage must not stop the change that was to be remembered. */
function lenient(storage: Storage): StateStorage {
  return {
    getItem: storage.getItem.bind(storage),
    removeItem: storage.removeItem.bind(storage),
    setItem: (key, text) => attempt(() => storage.setItem(key, text)),
  };
}

type Checks = Record<string, Check<unknown> | undefined>;

/** The fields of a stored object that pass their checks. */
export function checkedFields(stored: unknown, checks: Checks): Record<string, unknown> {
  const values: Record<string, unknown> = { ...(stored as object) };
  const fields = Object.entries(checks).map(([key, check]) => [key, check?.(values[key])]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** A store whose checked fields the browser keeps between visits. */
export function createPersistedStore<State extends object>(
  name: string,
  defaults: State,
  checks: { [Field in keyof State]?: Check<State[Field]> },
): StoreApi<State> {
  return createStore<State>()(
    persist(() => defaults, {
      name: `spawnite.${name}`,
      storage: createJSONStorage(() => lenient(window.localStorage)),
      partialize: (state) => checkedFields(state, checks),
      merge: (stored, state) => ({ ...state, ...checkedFields(stored, checks) }),
    }),
  );
}
