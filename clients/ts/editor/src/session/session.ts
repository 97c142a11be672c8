import type { Api, LiveMap, MapEntry } from "@spawnite/client";
import type { StatusStore } from "../state/status.ts";
import { OpenMap } from "./open-map.ts";

const LIST_RETRY_MS = 1000;

export interface SessionParts {
  api: Api;
  actor: string;
  status: StatusStore;
  connect(map: string): LiveMap;
  opened(map: OpenMap): void;
}

/** The page's tie to the daemon: which maps there are, and the one that is open. */
export class Session {
  current: OpenMap | undefined;
  readonly #parts: SessionParts;

  constructor(parts: SessionParts) {
    this.#parts = parts;
  }

  /** Opens the map asked for, or else the game's first. Waits for a daemon that does not answer. */
  async start(wanted: string | undefined): Promise<void> {
    let maps = await this.listMaps();
    while (!maps) {
      this.#parts.status.setState({ connection: "reconnecting" });
      await new Promise((resolve) => setTimeout(resolve, LIST_RETRY_MS));
      maps = await this.listMaps();
    }
    const entry = maps.find(({ name }) => name === wanted) ?? maps[0];
    if (!entry) return;
    this.open(entry.name);
    if (wanted !== undefined && wanted !== entry.name) {
      this.current?.tell(`This game has no map named “${wanted}”, so this is ${entry.name}.`);
    }
  }

  /** Brings the list up to date. Gives undefined when the daemon does not answer. */
  async listMaps(): Promise<MapEntry[] | undefined> {
    const reply = await this.#parts.api.GET("/maps").catch(() => undefined);
    const maps = reply?.data?.maps;
    if (maps) this.#parts.status.setState({ maps });
    return maps;
  }

  open(name: string): void {
    const { api, actor, status, connect, opened } = this.#parts;
    if (name === this.current?.live.name && !status.getState().deleted) return;
    if (status.getState().unsaved > 0) {
      this.current?.tell("A stroke is not saved yet. Save or discard it before opening another map.");
      return;
    }
    this.current?.close();
    this.current = new OpenMap(connect(name), status, { api, actor });
    opened(this.current);
  }
}
