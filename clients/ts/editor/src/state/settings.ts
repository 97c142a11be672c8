import { newId } from "@spawnite/client";
import { QUALITIES, type Quality } from "@spawnite/ground";
import { checkFlag, checkName, checkNumberIn, checkOneOf, createPersistedStore } from "./persisted.ts";

/** The daemon's limit on an actor's name. */
export const LONGEST_NAME = 100;

export const SNAP_METRES = { min: 0.01, max: 1000, step: 0.25 };
export const SNAP_DEGREES = { min: 0.1, max: 180, step: 5 };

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
  /** Draw regions, paths, routes and views. */
  outlines: boolean;
  /** Undefined leaves it to the map's size. */
  minimap: boolean | undefined;
  snap: boolean;
  snapMetres: number;
  snapDegrees: number;
  /** Shows the card that tells a newcomer how to begin. */
  firstRunHint: boolean;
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
    outlines: true,
    minimap: undefined,
    snap: false,
    snapMetres: 1,
    snapDegrees: 15,
    firstRunHint: true,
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
    outlines: checkFlag,
    minimap: checkFlag,
    snap: checkFlag,
    snapMetres: checkNumberIn(SNAP_METRES),
    snapDegrees: checkNumberIn(SNAP_DEGREES),
    firstRunHint: checkFlag,
  });
  // Stores the new names now, or a reload would lose the draft.
  store.setState({});
  return store;
}
