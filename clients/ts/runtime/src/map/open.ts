import { type Spot, viewsFrom } from "@spawnite/client";
import { BUILD_FOLDER } from "./build-format.ts";
import { fetchFile, openBuilt } from "./built-source.ts";
import { type GameMap, opened } from "./game-map.ts";
import type { LiveOptions } from "./live-source.ts";
import type { MapSource } from "./source.ts";

// The Vite plugin defines these. They are constants, so that a built game carries no client of the daemon.
declare const __SPAWNITE_BASE__: string | undefined;
declare const __SPAWNITE_RELAY__: string | false | undefined;

export interface OpenOptions extends LiveOptions {
  /** Where the camera starts. Left out, the map's middle. It matters on a map over 2048 cells a side. */
  at?: Spot;
  /** The address of a build's folder, to use instead of the game's own. */
  build?: string | URL;
}

/** Opens one of the game's maps: live from the daemon in development, and otherwise from its build. */
export async function openMap(name: string, options: OpenOptions = {}): Promise<GameMap> {
  const source = await sourceOf(name, options);
  return opened(name, source, (grid) => viewsFrom(grid, options.at ?? grid.center));
}

async function sourceOf(name: string, options: OpenOptions): Promise<MapSource> {
  const page = globalThis.document?.baseURI ?? location.href;
  if (typeof __SPAWNITE_RELAY__ === "string") {
    if (!options.build) {
      const { openLive } = await import("./live-source.ts");
      return openLive(new URL(__SPAWNITE_RELAY__, location.href).href, name, options);
    }
  }
  const base = typeof __SPAWNITE_BASE__ === "string" ? __SPAWNITE_BASE__ : "./";
  const folder = new URL(String(options.build ?? base + BUILD_FOLDER).replace(/\/?$/, "/"), page);
  return openBuilt({ folder, read: fetchFile }, name);
}
