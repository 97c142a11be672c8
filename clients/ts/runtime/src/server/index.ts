import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { type GroundGrid, type GroundView, type Spot, samplesOf } from "@spawnite/client";
import { BuildFolder } from "../map/built/folder.ts";
import { BUILD_FOLDER } from "../map/built/format.ts";
import { openBuilt } from "../map/built/source.ts";
import { type GameMap, opened } from "../map/game-map.ts";
import { type LiveOptions, openLive } from "../map/live-source.ts";
import type { MapSource } from "../map/source.ts";

export { regionContains, regionOutline, rotationOf, scaleOf } from "@spawnite/client";
export type { Current, GameMap, Marker } from "../map/game-map.ts";
export { type GameTypes, hasType, ofType, type Properties } from "../map/properties.ts";
export type { Path, Region, View } from "../map/source.ts";

/** The most that a build has in full detail, which is 2 GiB. */
const MOST_SIDE = 16_384;

export interface LoadOptions extends LiveOptions {
  /** A build's folder, as a path or an address. `public/terrain` if left out. */
  build?: string | URL;
  /** The address or the link of a daemon, to follow instead. */
  daemon?: string;
  /** Two opposite corners of the part to hold. Left out, all of it, at 8 bytes a cell. */
  rect?: [Spot, Spot];
}

/** Loads a map in full detail, with its trees, rocks, props, waters and features. */
export async function loadMap(name: string, options: LoadOptions = {}): Promise<GameMap> {
  const { rect } = options;
  const ground: GroundView = { level: 0, rect, channels: ["heights", "materials"] };
  const things: GroundView = { level: 1, rect, channels: ["scatter", "props", "waters", "features"] };
  const source = await sourceOf(name, options);
  return opened(name, source, ({ store: { grid } }) => {
    if (grid) checkSize(name, grid, ground);
    return source.show(() => [ground, things]);
  });
}

function checkSize(name: string, grid: GroundGrid, view: GroundView): void {
  const { width, height } = samplesOf(grid, view, "cells");
  if (width * height <= MOST_SIDE ** 2) return;
  throw new Error(
    `${width} × ${height} cells of the map "${name}" are too many to hold: give a rect of at most ${MOST_SIDE} × ${MOST_SIDE}.`,
  );
}

async function sourceOf(name: string, options: LoadOptions): Promise<MapSource> {
  const { daemon, draft, build = `public/${BUILD_FOLDER}` } = options;
  if (daemon) return openLive(daemon, name, { draft, WebSocket: (await import("ws")).default });
  const place = /^(https?|file):/.test(String(build)) ? String(build) : pathToFileURL(String(build)).href;
  const folder = new URL(place.replace(/\/?$/, "/"));
  return openBuilt(
    new BuildFolder(folder, folder.protocol === "file:" ? (file) => readFile(file) : undefined),
    name,
  );
}
