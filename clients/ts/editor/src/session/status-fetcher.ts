import type { Schemas } from "@spawnite/client";
import type { ConditionSet } from "../state/conditions.ts";
import type { MapStatus } from "../state/status.ts";
import type { Workspace } from "../state/workspace.ts";
import { coalesced } from "./coalesced.ts";
import type { MapLink } from "./map-link.ts";
import { dataOf } from "./replies.ts";

/** Describing walks the whole map, so it waits for a lull at least this long, and as long as it last took. */
const LULL_MS = 500;
const MASK_SAMPLES = 1024;

const showsLand = ({ panel, sidebarOpen }: Workspace) => sidebarOpen && panel === "land";
const showsDescription = (now: Workspace) => showsLand(now) || (now.sidebarOpen && now.panel === "map");

/** Keeps the status true to what the socket does not carry: layers, rules, coverage and waters. */
export class StatusFetcher {
  readonly readLayers = coalesced(() => this.#readLayers());
  readonly readGround = coalesced(() => this.#readGround());
  readonly readDescription = coalesced(() => this.#readDescription());
  readonly #link: MapLink;
  readonly #stopListening: (() => void)[];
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

  /** How fully some conditions hold over the whole map, unsaved work included. */
  weigh(where: ConditionSet): Promise<Schemas["MaskAnswer"]> {
    const body = { where, samples: MASK_SAMPLES };
    return dataOf(this.#link.api.POST("/maps/{map}/mask", { ...this.#withDraft(), body }));
  }

  close(): void {
    for (const stop of this.#stopListening) stop();
    clearTimeout(this.#lull);
  }

  #follow(): void {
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

  async #readGround(): Promise<void> {
    const { fields } = await dataOf(this.#link.api.GET("/maps/{map}/fields", this.#withDraft()));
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
    const { materials, waters, masks, biomes } = await dataOf(this.#link.api.GET("/maps/{map}", this.#withDraft()));
    this.#describingMs = performance.now() - began;
    this.#publish({ coverage: new Map(Object.entries(materials)), waters, masks, biomes });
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
