import { createJSONStorage, persist, type StateStorage } from "zustand/middleware";
import { createStore, type StoreApi } from "zustand/vanilla";
import { attempt } from "./attempt.ts";
import { type Range, within } from "./numbers.ts";

/** Gives a stored value back if it is fit to use. */
type Check<Value> = (stored: unknown) => Value | undefined;

export const aFlag: Check<boolean> = (stored) => (typeof stored === "boolean" ? stored : undefined);
export const aName: Check<string> = (stored) => (typeof stored === "string" && stored) || undefined;
export const aNumberIn = (range: Range) => (stored: unknown) =>
  typeof stored === "number" ? within(range, stored) : undefined;
export const oneOf =
  <Value>(choices: readonly Value[]) =>
  (stored: unknown) =>
    choices.find((choice) => choice === stored);
export const someOf =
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

/** A store of which the browser keeps the fields in `kept` between visits. */
export function createRememberedStore<State extends object>(
  name: string,
  fresh: State,
  kept: { [Field in keyof State]?: Check<State[Field]> },
): StoreApi<State> {
  const fitIn = (source: unknown) => {
    const values: Partial<State> = { ...(source as object) };
    const fields = (Object.keys(kept) as (keyof State)[]).map((key) => [key, kept[key]?.(values[key])]);
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  };
  return createStore<State>()(
    persist(() => fresh, {
      name: `spawnite.${name}`,
      storage: createJSONStorage(() => lenient(window.localStorage)),
      partialize: fitIn,
      merge: (stored, state) => ({ ...state, ...fitIn(stored) }),
    }),
  );
}
