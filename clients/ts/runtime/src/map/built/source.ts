import {
  type GameFiles,
  type GroundGrid,
  GroundStore,
  type GroundView,
  gridOf,
  shows,
  type WaterPane,
} from "@spawnite/client";
import type { ChooseViews, MapSource } from "../source.ts";
import type { BuildFolder } from "./folder.ts";
import { type BuiltMap, MANIFEST, readJson, readManifest } from "./format.ts";
import { FrameParts } from "./frame-parts.ts";
import type { Parts } from "./parts.ts";
import { Pyramid } from "./pyramid.ts";

export async function openBuilt(folder: BuildFolder, name: string): Promise<MapSource> {
  const { maps } = await folder.load(MANIFEST, readManifest);
  const file = Object.hasOwn(maps, name) && maps[name];
  if (!file) {
    const has = Object.keys(maps).join(", ") || "none";
    throw new Error(
      `The build has no map "${name}" (it has ${has}): add src/maps/${name}.json, and build again.`,
    );
  }
  return new BuiltSource(folder, (await folder.load(file, readJson)) as BuiltMap);
}

/** Serves a store the views that the daemon would, from the parts that they touch. */
class BuiltSource implements MapSource {
  readonly store = new GroundStore();
  readonly files: GameFiles;
  readonly places: BuiltMap;
  readonly #grid: GroundGrid;
  readonly #parts: Parts;
  #waters: readonly WaterPane[] | undefined;
  #wanted: readonly GroundView[] = [];
  #shown: readonly GroundView[] = [];
  #filling: Promise<void> | undefined;
  #isClosed = false;

  constructor(folder: BuildFolder, map: BuiltMap) {
    [this.places, this.#grid] = [map, gridOf(map.grid)];
    this.#parts = map.layers
      ? new Pyramid(folder, this.#grid, map.layers)
      : new FrameParts(folder, this.#grid, map.parts ?? []);
    const under = (path: string) => path.split("/").filter(Boolean).map(encodeURIComponent).join("/");
    this.files = {
      url: (path) => new URL(`../${under(path)}`, folder.url).href,
      models: async () => map.models,
      async triangles(model) {
        const file = map.models.find(({ name }) => name === model)?.triangles;
        return file === undefined ? undefined : folder.load(file, (bytes) => bytes);
      },
    };
  }

  async show(choose: ChooseViews): Promise<void> {
    this.#wanted = this.#parts.fit(choose(this.#grid));
    while (!this.#isClosed && !isSame(this.#shown, this.#wanted)) {
      this.#filling ??= this.#step().finally(() => {
        this.#filling = undefined;
      });
      await this.#filling;
    }
  }

  watch(): () => void {
    return () => {};
  }

  close(): void {
    this.#isClosed = true;
  }

  /** Shows the most urgent view that is lacking, so that the ground underfoot never waits for the horizon. */
  async #step(): Promise<void> {
    const [wanted, held] = [this.#wanted, this.#shown];
    const lacking = wanted.filter((view) => !held.some((it) => isSame(it, view)));
    // With no ground to show meanwhile, they are all fetched together.
    const fresh = this.store.sheets.length > 0 ? lacking.sort(byUrgency).slice(0, 1) : lacking;
    const watered = fresh.find((view) => shows(view, "waters"));
    const [rects, waters] = await Promise.all([
      Promise.all(fresh.map((view) => this.#parts.rects(view, held))),
      watered ? this.#parts.waters(watered) : this.#waters,
    ]);
    if (this.#isClosed) return;
    const stays = (view: GroundView) =>
      wanted.some((it) => isSame(it, view)) || !fresh.some((it) => replaces(it, view));
    this.#shown = fresh.length === lacking.length ? wanted : [...held.filter(stays), ...fresh];
    this.#waters = waters;
    const { sea, set, materials, kinds, props, features } = this.places;
    this.store.apply({
      grid: this.#grid,
      views: this.#shown,
      rects: rects.flat(),
      sea,
      look: { set, materials },
      kinds,
      props,
      features,
      waters,
    });
  }
}

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** The finest first, and at each level the scatter, which is the smaller. */
function byUrgency(one: GroundView, other: GroundView): number {
  return one.level - other.level || +shows(one, "heights") - +shows(other, "heights");
}

/** A view takes the place of the last at its level, and the whole map of all that is coarser. */
function replaces(view: GroundView, old: GroundView): boolean {
  const both = (channel: "heights" | "scatter") => shows(view, channel) && shows(old, channel);
  if (both("heights")) return view.rect ? old.level === view.level && !!old.rect : old.level >= view.level;
  return both("scatter") && old.level === view.level;
}
