import {
  daemonFiles,
  type GameFiles,
  type GroundStore,
  LiveMap,
  type LiveMapOptions,
  type Peer,
  type Problem,
  readLink,
} from "@spawnite/client";
import type { ChooseViews, MapSource, Places } from "./source.ts";

export interface LiveOptions {
  /** The draft to show, or false for the saved map alone. Left out, that of whoever is editing the map. */
  draft?: string | false;
}

/** What games are called in the list of who is on a map, and so how they tell one another from editors. */
const ACTOR = "game";
/** An editor that reloads its page is back within this, and the ground need not flicker. */
const ABSENCE_MS = 2000;

/** The draft of the editor that came last. */
function draftOf(peers: readonly Peer[]): string | undefined {
  return peers.findLast(({ actor, draft }) => draft && actor !== ACTOR)?.draft ?? undefined;
}

export async function openLive(
  url: string,
  map: string,
  { draft, WebSocket }: LiveOptions & Pick<LiveMapOptions, "WebSocket">,
): Promise<MapSource> {
  const files = daemonFiles(url);
  const address = readLink(url).url;
  // Asked over HTTP first, since a socket cannot say why it was refused.
  const reply = await fetch(`${address}/maps/${encodeURIComponent(map)}/presence`, {
    headers: files.headers,
  }).catch((cause: unknown) => {
    throw new Error(`No daemon answers at ${address}: run \`spawnited start\` in the game.`, { cause });
  });
  const answer = (await reply.json().catch(() => ({}))) as { peers?: Peer[]; detail?: string };
  if (!answer.peers)
    throw new Error(`The map "${map}" cannot be opened: ${answer.detail ?? `status ${reply.status}`}`);
  const first = draft === undefined ? draftOf(answer.peers) : draft || undefined;
  const live = new LiveMap({
    url,
    map,
    WebSocket,
    actor: ACTOR,
    draft: first,
    grids: "none",
    presence: true,
  });
  if (draft === undefined) followEditors(live, first);
  return new LiveSource(live, files, address);
}

function followEditors(live: LiveMap, first: string | undefined): void {
  let shown = first;
  let leaving: ReturnType<typeof setTimeout> | undefined;
  const show = (draft: string | undefined) => {
    clearTimeout(leaving);
    leaving = undefined;
    if (draft !== shown) live.openDraft(draft);
    shown = draft;
  };
  live.on("state", (state) => state === "closed" && clearTimeout(leaving));
  live.on("presence", (peers) => {
    // The list is emptied whenever the connection drops.
    if (live.state !== "open") return;
    const isThere = peers.some(({ actor, draft }) => draft === shown && actor !== ACTOR);
    if (isThere || shown === undefined) show(draftOf(peers));
    else leaving ??= setTimeout(() => show(live.state === "open" ? draftOf(live.peers) : shown), ABSENCE_MS);
  });
}

class LiveSource implements MapSource {
  readonly store: GroundStore;
  readonly files: GameFiles;
  readonly #live: LiveMap;
  readonly #address: string;
  readonly #watchers = new Set<() => void>();
  /** The socket mirrors the saved map, so a draft's are fetched. */
  #drafted: Places | undefined;
  #reading: Promise<void> = Promise.resolve();
  #isStale = false;

  constructor(live: LiveMap, files: GameFiles, address: string) {
    [this.#live, this.store, this.files, this.#address] = [live, live.ground, files, address];
    const refresh = () => {
      if (this.#isStale || !(live.draft || this.#drafted)) return;
      this.#isStale = true;
      this.#reading = this.#reading.then(() => this.#readDraft());
    };
    live.on("draft", refresh);
    live.on("change", refresh);
  }

  async #readDraft(): Promise<void> {
    const { name, draft } = this.#live;
    this.#isStale = false;
    const fields = async (draft: string) => {
      const query = new URLSearchParams({ draft, keys: "regions,paths,views,groups,properties" });
      const url = `${this.#address}/maps/${encodeURIComponent(name)}/fields?${query}`;
      const reply = await fetch(url, { headers: this.files.headers });
      return ((await reply.json()) as { fields?: Places }).fields;
    };
    // While the daemon is away, what is held stays.
    this.#drafted = draft && (await fields(draft.name).catch(() => this.#drafted));
    for (const changed of this.#watchers) queueMicrotask(changed);
  }

  get places(): Places {
    return this.#drafted ?? ((this.#live.file ?? {}) as Places);
  }

  async show(choose: ChooseViews): Promise<void> {
    const live = this.#live;
    const stops: (() => void)[] = [];
    const refused = new Promise<never>((_, reject) => {
      const fail = (problem: Problem | undefined) =>
        problem && reject(new Error(`The map "${live.name}" cannot be shown: ${problem.detail}`));
      // A file that breaks later leaves the ground as it last was.
      stops.push(
        live.on("refusal", fail),
        live.on("problem", (problem) => live.file || fail(problem)),
      );
    });
    live.followGround(choose, { gradually: true });
    await Promise.race([live.groundSettled(), refused]).finally(() => stops.map((stop) => stop()));
    await this.#reading;
  }

  watch(changed: () => void): () => void {
    const own = () => changed();
    const stop = this.#live.on("change", own);
    this.#watchers.add(own);
    return () => {
      stop();
      this.#watchers.delete(own);
    };
  }

  close(): void {
    this.#live.close();
  }
}
