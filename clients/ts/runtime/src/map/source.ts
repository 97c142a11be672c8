import type { GameFiles, GroundGrid, GroundStore, GroundView, Spot } from "@spawnite/client";
import type { Properties } from "./properties.ts";

interface Thing {
  readonly group?: string;
  readonly properties?: Properties;
}

/** A circle, or a polygon. */
export interface Region extends Thing {
  readonly center?: Spot;
  readonly radius?: number;
  readonly polygon?: readonly Spot[];
  readonly fade?: number;
  readonly material?: string;
}

export interface Path extends Thing {
  readonly points: readonly Spot[];
  readonly halfWidth: number;
  readonly fade?: number;
  readonly surface?: string;
}

/** A saved camera. */
export interface View {
  readonly eye: readonly [x: number, y: number, z: number];
  readonly target: readonly [x: number, y: number, z: number];
  readonly fov?: number;
}

/** What the map's file names, as it is written there. */
export interface Places {
  readonly regions?: Readonly<Record<string, Region>>;
  readonly paths?: Readonly<Record<string, Path>>;
  readonly views?: Readonly<Record<string, View>>;
  readonly groups?: Readonly<Record<string, { readonly hidden?: boolean }>>;
  readonly properties?: Properties;
}

export type ChooseViews = (grid: GroundGrid) => GroundView[];

/** Where a map comes from: a build, or the daemon. */
export interface MapSource {
  readonly store: GroundStore;
  readonly files: GameFiles;
  readonly places: Places;
  /** Resolves once the store holds these views, or ones chosen since. */
  show(choose: ChooseViews): Promise<void>;
  /** Listens for changes of `places`, until the function that it returns is called. */
  watch(changed: () => void): () => void;
  close(): void;
}
