import { newId } from "@spawnite/client";
import { QUALITIES, type Quality } from "@spawnite/ground";
import { checkFlag, checkName, checkOneOf, createPersistedStore } from "./persisted.ts";

/** The daemon's limit on an actor's name. */
export const LONGEST_NAME = 100;

export interface Preferences {
  /** Who this browser's edits and cursor are by. */
  actor: string;
  /** The draft that holds this browser's unsaved work, on each map. */
  draft: string;
  /** Save each edit as it is made. */
  live: boolean;
  /** Undefined leaves it to the device. */
  quality: Quality | undefined;
  /** Beside the device's own setting. */
  reducedMotion: boolean;
  paused: boolean;
  contours: boolean;
  slope: boolean;
  grid: boolean;
}

export type SettingsStore = ReturnType<typeof createSettingsStore>;

export function createSettingsStore() {
  const name = `editor-${newId().slice(0, 6)}`;
  const defaults: Preferences = {
    actor: name,
    draft: name,
    live: false,
    quality: undefined,
    reducedMotion: false,
    paused: false,
    contours: false,
    slope: false,
    grid: false,
  };
  const store = createPersistedStore("settings", defaults, {
    actor: checkName,
    draft: checkName,
    live: checkFlag,
    quality: checkOneOf(QUALITIES),
    reducedMotion: checkFlag,
    paused: checkFlag,
    contours: checkFlag,
    slope: checkFlag,
    grid: checkFlag,
  });
  // Stores the new names now, or a reload would lose the draft.
  store.setState({});
  return store;
}
