import { createStore } from "zustand/vanilla";

/** The modifier keys that are down. Each tool decides what they mean. */
export interface Modifiers {
  /** Ctrl or ⌘. */
  ctrl: boolean;
  shift: boolean;
}

export const NO_MODIFIERS: Modifiers = { ctrl: false, shift: false };

export function createModifiersStore() {
  return createStore<Modifiers>(() => NO_MODIFIERS);
}
