import {
  type Api,
  createApi,
  type Draft,
  type LiveMap,
  type MapEntry,
  type Schemas,
  type Spot,
} from "@spawnite/client";
import { ask } from "../state/questions.ts";
import { isUnsaved } from "../state/status.ts";
import type { Stores } from "../state/stores.ts";
import type { Form } from "../state/workspace.ts";
import type { ImportRequest } from "./exchange.ts";
import { startHeartbeat } from "./heartbeat.ts";
import { OpenMap } from "./open-map.ts";
import { dataOf, pause } from "./replies.ts";
import { ignoreOtherGames } from "./same-game.ts";

const LIST_RETRY_MS = 1000;

/** The page's tie to the daemon: which maps there are, and the one that is open. */
export class Session {
  current: OpenMap | undefined;
  readonly #url: string;
  readonly #api: Api;
  readonly #stores: Stores;
  readonly #opened: (map: OpenMap) => void;

  constructor(url: string, stores: Stores, opened: (map: OpenMap) => void) {
    this.#url = url;
    // In live mode each stroke is saved, and the Checks panel asks about the requirements once the strokes stop.
    this.#api = createApi(url, { headers: { Prefer: "skip-requirements" } });
    this.#stores = stores;
    this.#opened = opened;
    ignoreOtherGames(this.#api, stores);
  }

  /** Opens the map asked for, or else the game's first. Waits for a daemon that does not answer. */
  async start(wanted: string | undefined, playFrom?: Spot): Promise<void> {
    addEventListener("pagehide", () => this.current?.outbox.store());
    startHeartbeat(this.#api, this.#stores);
    let maps = await this.#fetchGame();
    while (!maps) {
      this.#stores.status.setState({ connection: "reconnecting" });
      await pause(LIST_RETRY_MS);
      maps = await this.#fetchGame();
    }
    const entry = maps.find(({ name }) => name === wanted) ?? maps[0];
    if (!entry) return;
    this.#open(entry.name);
    if (wanted !== undefined && wanted !== entry.name) {
      this.#stores.notify(`This game has no map named “${wanted}”, so this is ${entry.name}.`);
    } else if (playFrom) this.play(entry.name, playFrom);
  }

  /** Brings the list up to date. Gives undefined when the daemon does not answer. */
  async listMaps(): Promise<MapEntry[] | undefined> {
    const list = await dataOf(this.#api.GET("/maps")).catch(() => undefined);
    if (list) this.#stores.status.setState({ maps: list.maps });
    return list?.maps;
  }

  switchTo(name: string): void {
    const { map, deleted } = this.#stores.status.getState();
    if (name !== map || deleted) this.#afterSaveOrDiscard(() => this.#open(name), true);
  }

  /** Stands a character on a map, which is opened first if it is another. */
  play(name: string, playingFrom: Spot): void {
    const begin = () => this.#stores.workspace.setState({ playingFrom, menu: undefined });
    const openAndBegin = () => {
      this.#open(name);
      begin();
    };
    if (name === this.current?.live.name) begin();
    else this.#afterSaveOrDiscard(openAndBegin, true, `You were asked to play on ${name}. `);
  }

  /** A form that remakes the open map works on its file, so unsaved work is saved or discarded first. */
  openForm(form: Form): void {
    const open = () => this.#stores.workspace.setState({ form });
    if (form === "create" || form === "export" || form === "resize") open();
    else this.#afterSaveOrDiscard(open);
  }

  /** A new map's facts, and its ground in miniature. Throws a `Refusal`. */
  sketch(body: Schemas["NewMap"]): Promise<Schemas["Sketch"]> {
    return dataOf(this.#api.POST("/sketch", { body }));
  }

  /** Adds a map and opens it. False if the user cancels. Throws a `Refusal`. */
  async create(body: Schemas["NewMap"]): Promise<boolean> {
    // A bad name is refused before any question about unsaved work.
    await dataOf(this.#api.POST("/maps", { body: { ...body, dryRun: true } }));
    return this.#addMap(async () => (await dataOf(this.#api.POST("/maps", { body }))).name);
  }

  /** Takes a file in, and opens the map if it makes one. False if the user cancels. Throws a `Refusal`. */
  async import(request: ImportRequest): Promise<boolean> {
    const { newMap } = request;
    const send = async () => this.current?.exchange.import(request);
    if (newMap !== undefined) return this.#addMap(() => send().then(() => newMap));
    await send();
    await this.listMaps();
    return true;
  }

  /** Carries on with a draft that was left behind. */
  resume(draft: Draft): void {
    const map = this.current;
    this.#afterSaveOrDiscard(() => map?.otherDrafts.takeUp(draft));
  }

  cancelWork(id: string): void {
    // It may have ended meanwhile.
    this.#api.DELETE("/work/{id}", { params: { path: { id } } }).catch(() => {});
  }

  askToResetToBase(): void {
    const { map, draft } = this.#stores.status.getState();
    const alsoSaved = draft?.unsaved?.entries.length ? " Your other unsaved changes are saved with it." : "";
    const question = {
      title: `Reset ${map} to base?`,
      detail: `This removes every edit to ${map}. The file’s history in git is the only way back.${alsoSaved}`,
      answers: [{ label: "Reset to base", destroys: true, run: () => this.current?.drafting.resetToBase() }],
    };
    this.#stores.workspace.setState({ question });
  }

  /**
   * Makes a map and opens it. It asks about unsaved work first, so that Cancel leaves no files, and acts on the
   * answer last, so that nothing is discarded for a map that is refused.
   */
  async #addMap(make: () => Promise<string>): Promise<boolean> {
    const { status, workspace } = this.#stores;
    const drafting = this.current?.drafting;
    const mustAsk = isUnsaved(status.getState()) && !isOpenElsewhere(this.current?.live);
    const answer =
      mustAsk && (await ask(workspace, { ...this.#saveQuestion(), labels: ["Discard", "Save"] }));
    if (answer === undefined) return false;
    if (answer === "Save" && !(await drafting?.save()))
      throw new Error("your unsaved edits could not be saved: close this, and settle them first");
    const name = await make();
    if (answer === "Discard") await drafting?.drop("reload");
    await this.listMaps();
    // It may take the name of the built-in map that is open.
    this.#open(name);
    return true;
  }

  #saveQuestion(why = "") {
    const { map } = this.#stores.status.getState();
    return {
      title: `Save changes to ${map}?`,
      detail: `${why}Discard drops the edits made since the last save.`,
    };
  }

  /** Learns which game this is, and its maps. Gives undefined when the daemon does not answer. */
  async #fetchGame(): Promise<MapEntry[] | undefined> {
    const health = await dataOf(this.#api.GET("/health")).catch(() => undefined);
    this.#stores.status.setState({ game: health?.game });
    return health && this.listMaps();
  }

  /** Leaves the draft in hand, having asked what becomes of its unsaved work. */
  #afterSaveOrDiscard(leave: () => void, isLeavingOnly = false, why = ""): void {
    const status = this.#stores.status.getState();
    const drafting = this.current?.drafting;
    if (!drafting || !isUnsaved(status) || (isLeavingOnly && isOpenElsewhere(this.current?.live))) {
      leave();
      return;
    }
    // On this map, what follows may yet be refused or cancelled, so Undo must bring the work back.
    const how = isLeavingOnly ? "reload" : "reset";
    const question = {
      ...this.#saveQuestion(why),
      answers: [
        { label: "Discard", run: async () => (await drafting.drop(how)) && leave() },
        { label: "Save", run: async () => (await drafting.save()) && leave() },
      ],
    };
    this.#stores.workspace.setState({ question });
  }

  #open(name: string): void {
    const left = this.current;
    const isAnother = left && left.live.name !== name;
    if (isAnother) this.#forgetUndo(left);
    left?.close();
    this.current = new OpenMap(this.#url, this.#api, name, this.#stores);
    this.current.live.on("play", ({ map, at: [x = 0, z = 0] }) => this.play(map, [x, z]));
    this.#opened(this.current);
    this.current.drafting.offerOrphaned();
  }

  /** A switch starts the undo list again. A saved draft is only that list, so a failure costs nothing. */
  #forgetUndo({ live }: OpenMap): void {
    const { name, draft } = live;
    if (!draft || draft.unsaved || isOpenElsewhere(live)) return;
    const params = { path: { map: name, draft: draft.name }, query: { version: draft.version } };
    this.#api.DELETE("/maps/{map}/drafts/{draft}", { params }).catch(() => {});
  }
}

/** Tabs of one browser share a draft. While another has it open, its work is not this tab's to drop. */
function isOpenElsewhere(live: LiveMap | undefined): boolean {
  return live?.peers.some(({ draft }) => draft !== null && draft === live.draft?.name) ?? false;
}
