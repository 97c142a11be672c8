import { createStore } from "zustand/vanilla";
import type { GroundPoint, Pixel } from "./workspace.ts";

/** Words pinned to a point of the ground. */
export interface Label extends Pixel {
  id: string;
  is: "peer" | "commit" | "conflict" | "gained" | "cropped" | "handle";
  actor?: string;
  text: string;
}

/** What the view found when it last drew. It changes often, so few components follow it. */
export interface ViewInfo {
  /** The ground under the pointer, or under the keyboard's cursor. */
  pointer: GroundPoint | undefined;
  labels: Label[];
  /** Where the requests in sight are, by their ids. */
  pins: (Pixel & { id: number })[];
  /** The browser took the WebGL context away, and has not yet given it back. */
  contextLost: boolean;
  /** Why each texture or model that failed did, until the user dismisses it. */
  failedFiles: string[];
}

export type ViewInfoStore = ReturnType<typeof createViewInfoStore>;

export function createViewInfoStore() {
  return createStore<ViewInfo>(() => ({
    pointer: undefined,
    labels: [],
    pins: [],
    contextLost: false,
    failedFiles: [],
  }));
}
