import { type Api, type Json, LiveMap, type PropertyTypes, type Schemas } from "@spawnite/client";
import { INITIAL_MAP_STATUS, type MapStatus } from "../state/status.ts";
import type { Stores } from "../state/stores.ts";
import { type GroundPoint, INITIAL_MAP_WORKSPACE } from "../state/workspace.ts";
import { Drafting } from "./drafting.ts";
import { Erosion } from "./erosion.ts";
import { Exchange } from "./exchange.ts";
import { MapHistory } from "./history.ts";
import { OtherDrafts } from "./other-drafts.ts";
import { Outbox } from "./outbox.ts";
import { problemText } from "./problems.ts";
import { Publishing } from "./publishing.ts";
import { dataOf } from "./replies.ts";
import { Requests } from "./requests.ts";
import { RequirementWatcher } from "./requirement-watcher.ts";
import { Reshaping } from "./reshaping.ts";
import { isSameGame } from "./same-game.ts";
import { StatusFetcher } from "./status-fetcher.ts";
import { WorkQueue } from "./work-queue.ts";

/** Fences and walls stand these themselves. */
const POSTS = ["fencePost", "wallPost"];

/** One map while it is open. It keeps the status true. */
export class OpenMap {
  readonly live: LiveMap;
  readonly drafting: Drafting;
  readonly erosion: Erosion;
  readonly exchange: Exchange;
  readonly history: MapHistory;
  readonly otherDrafts: OtherDrafts;
  readonly publishing: Publishing;
  readonly requests: Requests;
  readonly requirementWatcher: RequirementWatcher;
  readonly reshaping: Reshaping;
  readonly statusFetcher: StatusFetcher;
  readonly #api: Api;
  readonly outbox: Outbox;
  readonly #stopListening: (() => void)[];

  constructor(url: string, api: Api, map: string, stores: Stores) {
    const { settings, status, workspace, notify } = stores;
    const { actor, draft } = settings.getState();
    const live = new LiveMap({
      url,
      map,
      actor,
      draft,
      presence: true,
      editor: true,
      grids: "none",
      mayConnect: () => isSameGame(api, stores),
    });
    const link = { api, live, stores, queue: new WorkQueue(live, stores) };
    this.#api = api;
    this.live = live;
    this.statusFetcher = new StatusFetcher(link);
    this.outbox = new Outbox(stores);
    this.drafting = new Drafting(link, draft, this.statusFetcher, this.outbox);
    this.erosion = new Erosion(link, this.drafting);
    this.reshaping = new Reshaping(link, this.drafting);
    this.exchange = new Exchange(link, this.drafting, this.reshaping);
    this.history = new MapHistory(link);
    this.otherDrafts = new OtherDrafts(link);
    this.publishing = new Publishing(link);
    this.requests = new Requests(link);
    this.requirementWatcher = new RequirementWatcher(link);

    status.setState({ ...INITIAL_MAP_STATUS, map });
    status.setState({ postponed: this.outbox.waiting().length });
    workspace.setState(INITIAL_MAP_WORKSPACE);
    const followGround = () => {
      const { materials, textureSet, sea, scatter } = live.ground;
      // A high eye over a large map holds no tiles to judge by.
      const isBare =
        (!scatter.bounds || scatter.tiles.length > 0) && scatter.tiles.every(({ count }) => count === 0);
      const hasNoScatter = !hasDensity(live.file?.scatter) && isBare;
      const next = { ready: true, materials, textureSet, sea, hasNoScatter };
      const now = status.getState();
      // The ground changes with each dab, and these seldom do.
      const same = (Object.keys(next) as (keyof typeof next)[]).every((key) => next[key] === now[key]);
      if (!same) status.setState(next);
    };
    this.#stopListening = [
      live.on("state", (connection) => {
        status.setState({ connection });
        if (connection === "open") stores.clearRefusal();
      }),
      live.on("problem", (problem) => {
        status.setState({ problem });
        if (!problem) stores.clearRefusal();
      }),
      live.on("change", () => status.setState(this.#fileStatus())),
      live.on("draft", (draft) => status.setState({ draft })),
      live.on("presence", (peers) => status.setState({ peers })),
      live.on("refusal", (problem) => stores.refuse(problemText(problem))),
      live.on("deleted", () => status.setState({ deleted: true, problem: undefined, draft: undefined })),
      live.on("renamed", (name) => {
        notify(`“${status.getState().map}” was renamed “${name}”.`);
        status.setState({ map: name });
      }),
      live.ground.on("change", followGround),
      settings.subscribe((now, before) => {
        if (now.actor !== before.actor) live.actAs(now.actor);
        if (now.live && !before.live) void this.drafting.save();
      }),
    ];
  }

  /** What the ground is at a point, unsaved work included. */
  query({ x, z }: Pick<GroundPoint, "x" | "z">): Promise<Schemas["Sample"]> {
    const query = { at: `${x},${z}`, draft: this.live.draft?.name };
    return dataOf(this.#api.GET("/maps/{map}/query", { params: { path: { map: this.live.name }, query } }));
  }

  /** The kinds of scatter and the shapes that can be placed. */
  async kinds(): Promise<string[]> {
    const params = { path: { map: this.live.name } };
    return (await dataOf(this.#api.GET("/maps/{map}/props", { params }))).kinds.filter(
      (kind) => !POSTS.includes(kind),
    );
  }

  /** Some keys of the map's file, with all the unsaved work. */
  async fields(keys: readonly string[]) {
    await this.drafting.settled();
    return this.statusFetcher.fields(keys);
  }

  async propertyTypes(): Promise<PropertyTypes> {
    return (await dataOf(this.#api.GET("/property-types"))).types;
  }

  /** How the map is stored, once it has made any change asked for. */
  storage(change?: Schemas["SetStorage"]): Promise<Schemas["StorageAnswer"]> {
    const [route, params] = ["/maps/{map}/storage" as const, { path: { map: this.live.name } }];
    return dataOf(
      change ? this.#api.POST(route, { params, body: change }) : this.#api.GET(route, { params }),
    );
  }

  stamps(): Promise<Schemas["StampList"]> {
    return dataOf(this.#api.GET("/stamps"));
  }

  close(): void {
    for (const stop of this.#stopListening) stop();
    this.statusFetcher.close();
    this.requirementWatcher.close();
    this.outbox.close();
    this.live.close();
  }

  #fileStatus(): Partial<MapStatus> {
    const { file, revision, grid = INITIAL_MAP_STATUS.grid } = this.live;
    // The daemon has validated the file.
    const heightmap = (file?.heightmap ?? undefined) as MapStatus["heightmap"];
    return { revision, grid, heightmap };
  }
}

function hasDensity(scatter: Json | undefined): boolean {
  return Object.entries(scatter ?? {}).some(
    ([kind, density]) => kind !== "seedOffset" && Number(density) > 0,
  );
}
