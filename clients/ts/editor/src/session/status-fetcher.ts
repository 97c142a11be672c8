import { type GroundStore, type Schemas, toMetres } from "@spawnite/client";
import type { ConditionSet } from "../state/conditions.ts";
import { requirementsIn } from "../state/requirements.ts";
import type { MapStatus, Path, Properties, Region, SavedView } from "../state/status.ts";
import type { Workspace } from "../state/workspace.ts";
import { coalesced } from "./coalesced.ts";
import type { MapLink } from "./map-link.ts";
import { dataOf } from "./replies.ts";

/** Describing walks the whole map, so it waits for a lull at least this long, and as long as it last took. */
const LULL_MS = 500;
const MASK_SAMPLES = 1024;

const FIELDS = ["regions", "paths", "views", "groups", "properties", "requirements"];

const showsLand = ({ panel, sidebarOpen }: Workspace) => sidebarOpen && panel === "land";
const showsDescription = (now: Workspace) => showsLand(now) || (now.sidebarOpen && now.panel === "map");

/** Keeps the status true to what the socket does not carry: layers, rules, coverage, waters and a draft's fields. */
export class StatusFetcher {
  readonly readLayers = coalesced(() => this.#readLayers());
  readonly readFields = coalesced(() => this.#readFields());
  readonly readGround = coalesced(() => this.#readGround());
  readonly readDescription = coalesced(() => this.#readDescription());
  readonly #link: MapLink;
  readonly #stopListening: (() => void)[];
  #hasFields = false;
  #isDescribed = false;
  #describingMs = 0;
  #lull: ReturnType<typeof setTimeout> | undefined;

  constructor(link: MapLink) {
    const { live, stores } = link;
    this.#link = link;
    this.#stopListening = [
      live.on("change", () => this.#follow()),
      live.on("draft", () => this.#follow()),
      stores.status.subscribe((now, before) => {
        if (now.pending !== before.pending) this.#awaitLull();
      }),
      stores.workspace.subscribe((now, before) => {
        if (showsLand(now) && !showsLand(before)) void this.readGround();
        if (showsDescription(now) && !showsDescription(before)) this.#awaitLull();
      }),
    ];
  }

  /** How fully some conditions hold, unsaved work included: over the whole map, or where a large one is seen finest. */
  weigh(where: ConditionSet): Promise<Schemas["MaskAnswer"]> {
    const body = { where, rect: finestWindow(this.#link.live.ground), samples: MASK_SAMPLES };
    return dataOf(this.#link.api.POST("/maps/{map}/mask", { ...this.#withDraft(), body }));
  }

  close(): void {
    for (const stop of this.#stopListening) stop();
    clearTimeout(this.#lull);
  }

  /** Some keys of the map's file, as the draft has them. */
  async fields(keys: readonly string[]) {
    const { path, query } = this.#withDraft().params;
    const params = { path, query: { ...query, keys: keys.join() } };
    return (await dataOf(this.#link.api.GET("/maps/{map}/fields", { params }))).fields;
  }

  #follow(): void {
    const { file } = this.#link.live;
    // The camera opens on a saved view, and cannot wait for the draft's.
    if (file && !this.#hasFields) this.#publishFields(file);
    void this.readFields();
    void this.readLayers();
    if (showsLand(this.#link.stores.workspace.getState())) void this.readGround();
    this.#isDescribed = false;
    this.#awaitLull();
  }

  #awaitLull(): void {
    const { status, workspace } = this.#link.stores;
    clearTimeout(this.#lull);
    if (this.#isDescribed || status.getState().pending > 0 || !showsDescription(workspace.getState())) return;
    this.#lull = setTimeout(this.readDescription, Math.max(LULL_MS, this.#describingMs));
  }

  async #readLayers(): Promise<void> {
    const { layers } = await dataOf(this.#link.api.GET("/maps/{map}/layers", this.#withDraft()));
    this.#publish({ layers });
  }

  async #readFields(): Promise<void> {
    const { file, draft } = this.#link.live;
    if (file) this.#publishFields(draft?.unsaved ? await this.fields(FIELDS) : file);
  }

  /** Those that are as they were keep their objects, and so what was worked out of them. */
  #publishFields(fields: Record<string, unknown>): void {
    const groups = named<{ name: string; hidden?: boolean }>(fields.groups);
    const read = {
      regions: named<Region>(fields.regions),
      paths: named<Path>(fields.paths),
      views: named<SavedView>(fields.views),
      hiddenGroups: groups.filter(({ hidden }) => hidden).map(({ name }) => name),
      properties: (fields.properties ?? {}) as Properties,
      requirements: requirementsIn(fields.requirements),
    };
    const now = this.#link.stores.status.getState();
    const changed = Object.entries(read).filter(
      ([key, value]) => textOf(value) !== textOf(now[key as keyof typeof read]),
    );
    this.#hasFields = true;
    if (changed.length > 0) this.#publish(Object.fromEntries(changed));
  }

  async #readGround(): Promise<void> {
    const fields = await this.fields(["ground", "scatter"]);
    // The daemon has validated it. In the file, a null counts as left out.
    const read = { ground: fields.ground ?? {}, scatter: fields.scatter ?? {} };
    const text = JSON.stringify(read, (_, value) => value ?? undefined);
    const regions = Object.entries((fields.regions ?? {}) as Record<string, { biome?: unknown }>);
    this.#publish({
      ...(JSON.parse(text) as Pick<MapStatus, "ground" | "scatter">),
      regionBiomes: regions.map(([name, { biome }]) => [name, typeof biome === "string" ? biome : undefined]),
    });
  }

  async #readDescription(): Promise<void> {
    const began = performance.now();
    this.#isDescribed = true;
    const {
      materials,
      waters,
      masks,
      biomes,
      estimated: isEstimated = false,
    } = await dataOf(this.#link.api.GET("/maps/{map}", this.#withDraft()));
    this.#describingMs = performance.now() - began;
    this.#publish({ coverage: new Map(Object.entries(materials)), isEstimated, waters, masks, biomes });
  }

  #withDraft() {
    const { name, draft } = this.#link.live;
    return { params: { path: { map: name }, query: { draft: draft?.name } } };
  }

  /** Another map may have opened meanwhile. */
  #publish(read: Partial<MapStatus>): void {
    const { live, stores } = this.#link;
    if (live.state !== "closed") stores.status.setState(read);
  }
}

const textOf = (value: unknown) => JSON.stringify(value instanceof Map ? [...value] : value);

function finestWindow({ grid, sheets: [finest, coarser] }: GroundStore): number[][] | undefined {
  if (!grid || !finest || !coarser) return undefined;
  const { level, column, row, width, height } = finest;
  const cornerAt = (across: number, down: number) => toMetres(grid, across * 2 ** level, down * 2 ** level);
  return [cornerAt(column, row), cornerAt(column + width - 1, row + height - 1)];
}

/** A table of the map's file, which the daemon has validated, as a list. */
function named<Entry extends { name: string }>(table: unknown): Entry[] {
  return Object.entries(table ?? {}).map(([name, entry]) => ({ ...entry, name }));
}
