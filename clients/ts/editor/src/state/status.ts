import type { Commit, ConnectionState, MapEntry, Problem } from "@spawnite/client";
import { createStore } from "zustand/vanilla";

/** The open map, as the page shows it. */
export interface MapStatus {
  connection: ConnectionState;
  deleted: boolean;
  /** The ground has arrived. */
  ready: boolean;
  revision: number | undefined;
  lastCommit: Commit | undefined;
  /** Why the map refuses edits. */
  problem: Problem | undefined;
  /** Strokes begun and not yet in the file. */
  unsaved: number;
  /** Why a finished stroke could not be saved. It waits to be tried again or discarded. */
  saveRefused: string | undefined;
}

export interface Status extends MapStatus {
  maps: MapEntry[];
  map: string | undefined;
  /** The ground under the pointer. */
  pointer: { x: number; y: number; z: number } | undefined;
  /** A passing message. Each is a new object, so that a repeat shows again. */
  notice: { text: string } | undefined;
}

export const UNOPENED: MapStatus = {
  connection: "connecting",
  deleted: false,
  ready: false,
  revision: undefined,
  lastCommit: undefined,
  problem: undefined,
  unsaved: 0,
  saveRefused: undefined,
};

export type StatusStore = ReturnType<typeof createStatusStore>;

export function createStatusStore() {
  return createStore<Status>(() => ({
    ...UNOPENED,
    maps: [],
    map: undefined,
    pointer: undefined,
    notice: undefined,
  }));
}
