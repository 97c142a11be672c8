import {
  type GameFiles,
  type GroundGrid,
  GroundStore,
  type GroundView,
  gridOf,
  samplesOf,
  shows,
  type WaterPane,
} from "@spawnite/client";
import { overlaps } from "../solids/chunks.ts";
import {
  type BuiltMap,
  type BuiltPart,
  type Frame,
  MANIFEST,
  readJson,
  readManifest,
  readPart,
} from "./build-format.ts";
import type { ChooseViews, MapSource } from "./source.ts";

/** A build's folder, with a slash at its end, and the way to read a file of it. */
export interface Build {
  readonly folder: URL;
  read(file: URL): Promise<Uint8Array<ArrayBuffer>>;
}

export async function fetchFile(file: URL): Promise<Uint8Array<ArrayBuffer>> {
  // The rest are named by their content, and may be cached for ever.
  const reply = await fetch(file, file.pathname.endsWith(MANIFEST) ? { cache: "no-cache" } : {});
  if (!reply.ok) throw new Error(`status ${reply.status}`);
  // Many servers answer for a missing file with the game's page.
  if (reply.headers.get("content-type")?.startsWith("text/html")) throw new Error("a page came instead");
  return new Uint8Array(await reply.arrayBuffer());
}

async function load<T>(build: Build, name: string, parse: (bytes: Uint8Array<ArrayBuffer>) => T) {
  const file = new URL(encodeURIComponent(name), build.folder);
  try {
    return await parse(await build.read(file));
  } catch (cause) {
    const why = cause instanceof Error ? cause.message : cause;
    const fix = "run `spawnite build`, and put all that it writes there";
    throw new Error(`The terrain's ${file} could not be read (${why}): ${fix}.`, { cause });
  }
}

export async function openBuilt(build: Build, name: string): Promise<MapSource> {
  const { maps } = await load(build, MANIFEST, readManifest);
  const file = Object.hasOwn(maps, name) && maps[name];
  if (!file) {
    const has = Object.keys(maps).join(", ") || "none";
    throw new Error(
      `The build has no map "${name}" (it has ${has}): add src/maps/${name}.json, and build again.`,
    );
  }
  return new BuiltSource(build, (await load(build, file, readJson)) as BuiltMap);
}

/** Serves a store the views that the daemon would, from the parts that they touch. */
class BuiltSource implements MapSource {
  readonly store = new GroundStore();
  readonly files: GameFiles;
  readonly places: BuiltMap;
  readonly #build: Build;
  readonly #grid: GroundGrid;
  /** What the last views were filled from, much of which the next will need. */
  #parts = new Map<BuiltPart, Frame[]>();
  #waters: readonly WaterPane[] | undefined;
  #wanted: GroundView[] = [];
  #shown: string[] = [];
  #showing: Promise<void> = Promise.resolve();

  constructor(build: Build, map: BuiltMap) {
    [this.#build, this.places, this.#grid] = [build, map, gridOf(map.grid)];
    const under = (path: string) => path.split("/").filter(Boolean).map(encodeURIComponent).join("/");
    this.files = {
      url: (path) => new URL(`../${under(path)}`, build.folder).href,
      models: async () => map.models,
      async triangles(model) {
        const file = map.models.find(({ name }) => name === model)?.triangles;
        return file === undefined ? undefined : load(build, file, (bytes) => bytes);
      },
    };
  }

  show(choose: ChooseViews): Promise<void> {
    this.#wanted = choose(this.#grid);
    const fill = () => this.#fill(this.#wanted);
    this.#showing = this.#showing.then(fill, fill);
    return this.#showing;
  }

  watch(): () => void {
    return () => {};
  }

  close(): void {}

  async #fill(views: GroundView[]): Promise<void> {
    const keys = views.map((view) => JSON.stringify(view));
    if (keys.join() === this.#shown.join()) return;
    const fresh = views.filter((view) => !this.#shown.includes(JSON.stringify(view)));
    const { sea, set, materials, kinds, props, features, parts } = this.places;
    const needed = parts.filter((part) => fresh.some((view) => this.#needs(view, part)));
    const framesOf = async (part: BuiltPart) =>
      [part, this.#parts.get(part) ?? (await load(this.#build, part.file, readPart))] as const;
    this.#parts = new Map(await Promise.all(needed.map(framesOf)));
    const frames = [...this.#parts.values()].flat();
    if (views.some((view) => shows(view, "waters"))) {
      this.#waters ??= frames.flatMap((frame) => ("panes" in frame ? frame.panes : []));
    }
    // A tile that is held stays the same object, or all that stands on it would be looked at again.
    const held = new Set(
      this.store.scatter.tiles.map(({ level, column, row }) => `${level} ${column} ${row}`),
    );
    const rects = frames.flatMap((frame) => {
      const isHeld = "instances" in frame && held.has(`${frame.level} ${frame.column} ${frame.row}`);
      return "panes" in frame || isHeld ? [] : frame;
    });
    this.#shown = keys;
    this.store.apply({
      grid: this.#grid,
      views,
      rects,
      sea,
      look: { set, materials },
      kinds,
      props,
      features,
      waters: this.#waters,
    });
  }

  #needs(view: GroundView, part: BuiltPart): boolean {
    const grid = this.#grid;
    if (!shows(view, part.channel)) return false;
    switch (part.channel) {
      case "waters":
        return !this.#waters;
      case "scatter":
        return (
          part.level === Math.min(view.level, 1) &&
          overlaps(part, samplesOf(grid, { ...view, level: 0 }, "cells"))
        );
      default:
        return (
          part.level === view.level &&
          overlaps(part, samplesOf(grid, view, part.channel === "heights" ? "points" : "cells"))
        );
    }
  }
}
