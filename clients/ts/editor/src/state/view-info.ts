import type { Spot } from "@spawnite/client";
import { createStore } from "zustand/vanilla";
import type { Gizmo, GroundPoint, Item, Pixel } from "./workspace.ts";

/** Words pinned to a point of the ground. */
export interface Label extends Pixel {
  id: string;
  is: "peer" | "commit" | "conflict" | "gained" | "cropped" | "handle" | "name" | "fails" | "holds";
  actor?: string;
  /** What a name is of. */
  of?: Item["is"];
  text: string;
}

/** One handle of the gizmo, as it lies on the screen. */
export interface GizmoHandle {
  /** `aim` moves a view's target. */
  does: Gizmo | "aim";
  /** With none it moves over the ground, or scales every axis. */
  axis?: "x" | "y" | "z";
  /** A dot, a stalk from its foot to its tip, or a ring. */
  pixels: Pixel[];
  isActive?: boolean;
}

/** What is drawn flat over the view. */
export interface ScreenMarks {
  handles: GizmoHandle[];
  /** How far a drag has got. */
  readout?: Pixel & { text: string };
  /** Two corners of the box that is selecting. */
  box?: [Pixel, Pixel];
}

/** What the view found when it last drew. It changes often, so few components follow it. */
export interface ViewInfo {
  /** The ground under the pointer, or under the keyboard's cursor. */
  pointer: GroundPoint | undefined;
  /** Where the camera is and what it looks at, and the way that it faces in radians clockwise from north. */
  eye: { spot: Spot; target: Spot; heading: number } | undefined;
  /** How much has come of a large map's ground round the eye, from 0 to 1. */
  groundProgress: number;
  labels: Label[];
  screenMarks: ScreenMarks;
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
    eye: undefined,
    groundProgress: 1,
    labels: [],
    screenMarks: { handles: [] },
    pins: [],
    contextLost: false,
    failedFiles: [],
  }));
}
