import { Emitter } from "./emitter.ts";
import { GroundFeed } from "./ground/feed.ts";
import { type GridSpec, type GroundGrid, gridOf } from "./ground/grid.ts";
import { GroundStore } from "./ground/store.ts";
import { viewsAround } from "./ground/views.ts";
import { readLink } from "./link.ts";
import type { JsonObject } from "./mirror/json-patch.ts";
import { type FileFrame, Mirror } from "./mirror/mirror.ts";
import { Previews } from "./previews.ts";
import type {
  Cursor,
  Draft,
  EditAnswer,
  EditRequest,
  GroundView,
  Peer,
  Problem,
  Schemas,
} from "./protocol.ts";
import { Disconnected, Refusal } from "./refusal.ts";
import { type ConnectionState, MapSocket, type WebSocketClass } from "./socket/map-socket.ts";
import { StrokeQueue } from "./strokes/queue.ts";
import type { Stroke, StrokeEdit } from "./strokes/stroke.ts";

export interface LiveMapOptions {
  /** The daemon's address, such as `http://localhost:7433`, or its link with the token. */
  url: string;
  /** Needed by a daemon that listens beyond loopback. */
  token?: string;
  map: string;
  /** Who this client's edits are by. */
  actor?: string;
  /** Put edits and strokes into this draft, and lay it over `ground`. */
  draft?: string;
  /** Keep `peers` up to date. Sharing a cursor does so too. */
  presence?: boolean;
  /** Hear of the game's requests to agents, and be asked to play. */
  editor?: boolean;
  /** `none` leaves the grids' rows out of `file`. */
  grids?: "all" | "none";
  /** Asked before each connection, and again later if it gives false or rejects. */
  mayConnect?: () => Promise<boolean>;
  /** Needed where there is no global one, as in Node 20: pass the `ws` package's. */
  WebSocket?: WebSocketClass;
}

export interface Commit {
  revision: number;
  actor: string;
  summary: string;
}

interface Events {
  /** The file changed: by a commit, or by a whole snapshot when there is none. */
  change: Commit | undefined;
  state: ConnectionState;
  /** The map started or stopped refusing edits. */
  problem: Problem | undefined;
  /** The daemon refused part of a stroke, or the ground asked for. */
  refusal: Problem;
  /** `groundProgress` changed. */
  "ground-progress": number;
  /** The draft that this has open changed, or is gone. */
  draft: Draft | undefined;
  /** Someone else came, went or moved. */
  presence: Peer[];
  /** For an editor: the game's requests, or the connected agents, changed. */
  requests: Schemas["RequestList"];
  /** For an editor: someone asked it to play from a spot. */
  play: { map: string; at: number[] };
  /** The map has this new name, and is followed under it. */
  renamed: string;
  /** The map was deleted, and this is closed. */
  deleted: undefined;
}

/** Follows one map, through disconnections and renamings, until it is closed or deleted. */
export class LiveMap extends Emitter<Events> {
  /** Empty until `followGround` is called. */
  readonly ground = new GroundStore();
  /** Why the map refuses edits, while it does. */
  problem: Problem | undefined;
  /** The draft named in the options, once it has begun. */
  draft: Draft | undefined;
  /** Everyone else who is connected. */
  peers: Peer[] = [];
  readonly #mirror = new Mirror();
  readonly #socket: MapSocket;
  readonly #feed: GroundFeed;
  readonly #strokes: StrokeQueue;
  readonly #previews: Previews;
  #chooseViews: ((grid: GroundGrid) => GroundView[]) | undefined;
  #gradually = false;
  #cursor: Cursor | undefined;
  #needsSnapshot = false;
  #name: string;
  #actor: string | undefined;
  #draftName: string | undefined;

  constructor(options: LiveMapOptions) {
    super();
    const Socket = options.WebSocket ?? globalThis.WebSocket;
    if (!Socket) throw new Error("there is no global WebSocket here: pass the ws package's as `WebSocket`");
    this.#name = options.map;
    this.#actor = options.actor;
    this.#draftName = options.draft;
    const refused = (problem: Problem) => this.emit("refusal", problem);
    this.#socket = new MapSocket(() => this.#address(options), Socket, options.mayConnect);
    this.#feed = new GroundFeed(this.#socket, this.ground, {
      refused,
      progressed: (share) => this.emit("ground-progress", share),
    });
    this.#socket.on("stray", refused);
    this.#socket.on("frame", (frame) => {
      if (frame.type === "snapshot" || frame.type === "delta") this.#follow(frame);
      if (frame.type === "status") this.#setProblem(frame.problem ?? undefined);
      if (frame.type === "draft") this.#setDraft(frame.draft ?? undefined);
      if (frame.type === "presence") this.#setPeers(frame.peers.filter(({ id }) => id !== frame.you));
      if (frame.type === "requests") this.emit("requests", frame);
      if (frame.type === "play") this.emit("play", frame);
      if (frame.type === "gone") this.#leave(frame.renamedTo);
    });
    this.#socket.on("state", (state) => {
      this.#mirror.interrupt();
      if (state === "open") this.#setProblem(undefined);
      if (this.peers.length > 0) this.#setPeers([]);
      if (this.#cursor) this.shareCursor(this.#cursor);
      this.#askForGround();
      this.emit("state", state);
    });
    this.#strokes = new StrokeQueue(this.#socket, refused);
    this.#previews = new Previews(this.#socket);
  }

  get name(): string {
    return this.#name;
  }

  get state(): ConnectionState {
    return this.#socket.state;
  }

  /** The map's file, once it has arrived. A change replaces this object, and never alters it. */
  get file(): JsonObject | undefined {
    return this.#mirror.file?.map;
  }

  get revision(): number | undefined {
    return this.#mirror.file?.revision;
  }

  /**
   * Keeps `ground` supplied with the views that `choose` gives. It is asked again as the map changes. `gradually`
   * has a large map come as a glimpse, and then a view at a time in the order given.
   */
  followGround(choose: (grid: GroundGrid) => GroundView[] = viewsAround, { gradually = false } = {}): void {
    [this.#chooseViews, this.#gradually] = [choose, gradually];
    this.#askForGround();
  }

  /** How much of the ground that is coming gradually has arrived, from 0 to 1. */
  get groundProgress(): number {
    return this.#feed.progress;
  }

  /** Resolves once `ground` holds the views last chosen, with every edit answered so far. Or once closed. */
  async groundSettled(): Promise<void> {
    let isLast = false;
    while (!isLast && this.state !== "closed") {
      const hadAskedAll = this.#feed.hasAskedAll;
      await this.groundCaughtUp();
      isLast = hadAskedAll || (this.#feed.hasAskedAll && this.groundProgress === 1);
    }
  }

  /** The same, but it does not wait for views that are still to come gradually. */
  async groundCaughtUp(): Promise<void> {
    while (this.state !== "closed" && !(await this.#feed.caughtUp())) {
      await new Promise((again) => setTimeout(again, 50));
    }
  }

  /** Commits an edit or a batch. By the time it resolves, `file` and `ground` hold it. */
  edit(edit: EditRequest): Promise<EditAnswer> {
    this.#previews.forget();
    return new Promise((resolve, reject) => {
      const lost =
        this.state === "open"
          ? "the connection closed before the edit was answered: check whether the map has it"
          : "the daemon is not connected: send the edit once the state is open";
      this.#socket.send({ type: "edit", edit }, (reply) => {
        if (reply.type === "answer") resolve(reply.answer);
        else reject(reply.type === "error" ? new Refusal(reply.problem) : new Disconnected(lost));
      });
    });
  }

  /**
   * Shows an edit in `ground` without making it, until the next preview, edit, stroke or reconnection. Gives what
   * it would be answered, or undefined if a later one came first. With no edit, shows none.
   */
  preview(edit?: EditRequest): Promise<EditAnswer | undefined> {
    return this.#previews.show(edit);
  }

  beginStroke(edit: StrokeEdit): Stroke {
    this.#previews.forget();
    // A stroke's frames are answered on the ground channel, so that must be open, if only with no views.
    if (!this.#chooseViews) this.followGround(() => []);
    return this.#strokes.begin(edit);
  }

  /** Shows the others where this client points, and with what, until it is called again. */
  shareCursor(cursor: Cursor): void {
    this.#cursor = cursor;
    this.#socket.notify({ ...cursor, type: "cursor" });
  }

  /** The grid of `file`. */
  get grid(): GroundGrid | undefined {
    // The daemon has validated the file.
    return this.file && gridOf(this.file as JsonObject & GridSpec);
  }

  /** Connects again under another actor's name. */
  actAs(actor: string): void {
    this.#actor = actor;
    this.#socket.restart("connecting");
  }

  /** Connects again in another draft, or in none. */
  openDraft(draft: string | undefined): void {
    this.#draftName = draft;
    this.#setDraft(undefined);
    this.#socket.restart("connecting");
  }

  close(): void {
    this.#socket.close();
  }

  #address({ url, token, grids, presence, editor }: LiveMapOptions): string {
    const link = readLink(url);
    const address = new URL(`maps/${encodeURIComponent(this.#name)}/ws`, `${link.url}/`);
    const held = this.#needsSnapshot ? undefined : this.#mirror.file;
    const query = {
      token: token ?? link.token,
      actor: this.#actor,
      grids,
      draft: this.#draftName,
      presence,
      editor,
    };
    for (const [name, value] of Object.entries({ ...query, since: held?.revision, epoch: held?.epoch })) {
      if (value !== undefined) address.searchParams.set(name, String(value));
    }
    return address.href.replace(/^http/, "ws");
  }

  #follow(frame: FileFrame): void {
    let whole: FileFrame | undefined;
    try {
      whole = this.#mirror.take(frame);
    } catch {
      this.#needsSnapshot = true;
      this.#socket.restart();
    }
    if (!whole) return;
    this.#needsSnapshot = false;
    this.#askForGround();
    const { revision } = whole;
    const commit = whole.type === "delta" && { revision, actor: whole.actor, summary: whole.summary };
    this.emit("change", commit || undefined);
  }

  #leave(renamedTo: string | null): void {
    if (renamedTo === null) {
      this.close();
      this.emit("deleted", undefined);
      return;
    }
    this.#name = renamedTo;
    this.#needsSnapshot = true;
    this.#socket.restart("connecting");
    this.emit("renamed", renamedTo);
  }

  #askForGround(): void {
    const { grid } = this;
    if (grid && this.#chooseViews) this.#feed.ask(grid, this.#chooseViews(grid), this.#gradually);
  }

  #setDraft(draft: Draft | undefined): void {
    this.draft = draft;
    this.emit("draft", draft);
  }

  #setPeers(peers: Peer[]): void {
    this.peers = peers;
    this.emit("presence", peers);
  }

  #setProblem(problem: Problem | undefined): void {
    if (problem === this.problem) return;
    this.problem = problem;
    this.emit("problem", problem);
  }
}
