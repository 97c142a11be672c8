import type { ScatterKind } from "@spawnite/client";
import type { ConditionSet } from "./conditions.ts";

/** An entry of the map's `scatter.kinds`. */
export interface KindEntry {
  model?: string;
  family?: ScatterKind["family"];
  scale?: number[];
  spacing?: number;
  align?: number;
  sink?: number;
  drawDistance?: number;
  waterDepth?: number;
  collision?: ScatterKind["collision"];
  where?: ConditionSet;
}

/** The map's `scatter` key. The densities stand beside `kinds`, each under its kind's name. */
export interface ScatterFields {
  kinds?: Record<string, KindEntry>;
  [kind: string]: unknown;
}

/** All that the map says of one kind. */
export interface KindSettings {
  density: number | undefined;
  entry: KindEntry;
}

export function settingsOf(scatter: ScatterFields, kind: string): KindSettings {
  const { kinds = {} } = scatter;
  const density = scatter[kind];
  return {
    density: typeof density === "number" ? density : undefined,
    entry: (Object.hasOwn(kinds, kind) && kinds[kind]) || {},
  };
}
