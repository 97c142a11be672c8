import type { Spot } from "@spawnite/client";
import { BuildFolder } from "./built/folder.ts";
import { BUILD_FOLDER } from "./built/format.ts";
import { openBuilt } from "./built/source.ts";
import { type Budget, type GameMap, opened } from "./game-map.ts";
import type { LiveOptions } from "./live-source.ts";
import type { MapSource } from "./source.ts";

// The Vite plugin defines these. They are constants, so that a built game carries no client of the daemon.
declare const __SPAWNITE_BASE__: string | undefined;
declare const __SPAWNITE_RELAY__: string | false | undefined;

/** A map with more cells along a side streams unless it is told not to. */
const VAST_CELLS = 8192;

export interface OpenOptions extends LiveOptions {
  /** Where the camera starts, or a function that picks it from the map's markers. Left out, the map's middle. */
  at?: Spot | ((map: GameMap) => { readonly x: number; readonly z: number } | undefined);
  /** Opens as soon as the ground near `at` is there. The rest follows once a `Terrain` draws, or at `lookFrom`. */
  stream?: boolean;
  /** How far the detail reaches round the camera, on a map over 2048 cells a side. `high` if left out. */
  budget?: Budget;
  /** The address of a build's folder, to use instead of the game's own. */
  build?: string | URL;
}

/** Opens one of the game's maps: live from the daemon in development, and otherwise from its build. */
export async function openMap(name: string, options: OpenOptions = {}): Promise<GameMap> {
  const fill = (map: GameMap) => {
    const quick = options.stream ?? (map.store.grid?.cells ?? 0) > VAST_CELLS;
    return map.lookFrom(startOf(map, options) ?? map.center, { quick });
  };
  return opened(name, await sourceOf(name, options), fill, options.budget);
}

function startOf(map: GameMap, { at }: OpenOptions): Spot | undefined {
  if (typeof at !== "function") return at;
  const start = at(map);
  return start && [start.x, start.z];
}

async function sourceOf(name: string, options: OpenOptions): Promise<MapSource> {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  if (typeof __SPAWNITE_RELAY__ === "string") {
    if (!options.build) {
      const { openLive } = await import("./live-source.ts");
      return openLive(new URL(__SPAWNITE_RELAY__, location.href).href, name, options);
    }
  }
  const base = typeof __SPAWNITE_BASE__ === "string" ? __SPAWNITE_BASE__ : "./";
  const folder = new URL(String(options.build ?? base + BUILD_FOLDER).replace(/\/?$/, "/"), page);
  return openBuilt(new BuildFolder(folder), name);
}
