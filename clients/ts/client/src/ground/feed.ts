import type {
  ClientFrame,
  FittedFeature,
  GroundView,
  Problem,
  ServerFrame,
  StandingProp,
} from "../protocol.ts";
import type { MapSocket } from "../socket/map-socket.ts";
import { type GroundRect, readGround } from "./binary-frame.ts";
import { type GroundGrid, gridOf, isSameGrid } from "./grid.ts";
import type { GroundLists, GroundStore } from "./store.ts";
import { TileCache } from "./tile-cache.ts";
import { isSameView, stepsToward } from "./view-steps.ts";
import { WHOLE_CELLS } from "./views.ts";
import type { WaterPane } from "./waters.ts";

export interface FeedListeners {
  refused(problem: Problem): void;
  progressed(share: number): void;
}

/** Keeps a store supplied from a socket's ground channel, across reconnections. */
export class GroundFeed {
  /** How many of the steps toward the views wanted have arrived, from 0 to 1. */
  progress = 1;
  readonly #socket: MapSocket;
  readonly #store: GroundStore;
  readonly #listeners: FeedListeners;
  readonly #cache = new TileCache();
  #wanted: { grid: GroundGrid; views: GroundView[]; gradually: boolean } | undefined;
  /** The views last asked for on this connection. */
  #asked: GroundView[] | undefined;
  /** The same on any connection, with the grid that they were for. */
  #lastAsked: { grid: GroundGrid; views: GroundView[] } | undefined;
  #unanswered = 0;
  /** Since all that was wanted last arrived. */
  #stepsTaken = 0;
  /** The views that the daemon is serving. */
  #served: GroundView[] | undefined;
  #grid: GroundGrid | undefined;
  #rects: GroundRect[] = [];
  #lists: GroundLists = {};
  /** By name, in the order of the list. */
  #props = new Map<string, StandingProp>();
  /** By tile. The daemon keeps them whatever the views, until it sends a grid. */
  readonly #panes = new Map<string, readonly WaterPane[]>();
  #waters: readonly WaterPane[] | undefined;
  /** By name. The daemon keeps these too. */
  readonly #featuresByName = new Map<string, FittedFeature>();
  #features: readonly FittedFeature[] | undefined;

  constructor(socket: MapSocket, store: GroundStore, listeners: FeedListeners) {
    this.#socket = socket;
    this.#store = store;
    this.#listeners = listeners;
    socket.on("binary", (frame) => {
      const rect = readGround(frame);
      if (rect && "panes" in rect) {
        this.#panes.set(`${rect.column},${rect.row}`, rect.panes);
        this.#waters = undefined;
      } else if (rect) {
        this.#rects.push(rect);
      }
    });
    socket.on("frame", (frame) => this.#take(frame));
    socket.on("state", () => {
      this.#asked = this.#served = undefined;
      this.#rects = [];
    });
  }

  /** Whether the views wanted have all been asked for. */
  get hasAskedAll(): boolean {
    return this.#asked !== undefined && isSameView(this.#asked, this.#wanted?.views);
  }

  /** Asks for these views, unless this connection already has. */
  ask(grid: GroundGrid, views: GroundView[], gradually: boolean): void {
    const isSame = isSameView(views, this.#wanted?.views) && isSameGrid(grid, this.#wanted?.grid);
    this.#wanted = { grid, views, gradually };
    if (!isSame || !this.#asked) this.#advance();
  }

  /** Resolves once the store has all that the daemon has now, or as false if it cannot be asked. */
  caughtUp(): Promise<boolean> {
    const views = this.#asked;
    if (!views) return Promise.resolve(false);
    return new Promise((resolve) => {
      this.#socket.send(groundFrame(views), (reply) => resolve(reply.type !== "lost"));
    });
  }

  #advance(): void {
    if (!this.#wanted || this.#socket.state !== "open") return;
    const { grid, views, gradually } = this.#wanted;
    const held = this.#lastAsked && isSameGrid(grid, this.#lastAsked.grid) ? this.#lastAsked.views : [];
    const steps = gradually ? stepsToward(grid, held, views) : [];
    const next = steps[0] ?? views;
    const mustWait = steps.length > 0 && this.#unanswered > 0 && grid.cells > WHOLE_CELLS;
    const left = steps.length + this.#unanswered;
    if (!mustWait && !isSameView(next, this.#asked)) this.#send(grid, next);
    if (left === 0) this.#stepsTaken = 0;
    const progress = left === 0 || !gradually ? 1 : this.#stepsTaken / (this.#stepsTaken + left);
    if (progress === this.progress) return;
    this.progress = progress;
    this.#listeners.progressed(progress);
  }

  #send(grid: GroundGrid, views: GroundView[]): void {
    [this.#asked, this.#lastAsked] = [views, { grid, views }];
    this.#unanswered++;
    this.#socket.send(groundFrame(views), (reply) => {
      this.#unanswered--;
      if (reply.type === "ground") this.#served = views;
      if (reply.type !== "lost") this.#stepsTaken++;
      if (reply.type !== "error") return;
      this.#served ??= [];
      // The steps that would follow hold these views too.
      if (this.#wanted && this.#asked === views) {
        this.#asked = this.#wanted.views;
        this.#lastAsked = this.#wanted;
      }
      this.#listeners.refused(reply.problem);
      this.#advance();
    });
  }

  #take(frame: ServerFrame): void {
    if (frame.type === "ground-grid") {
      this.#grid = gridOf(frame);
      this.#rects = [];
      this.#cache.clear();
      this.#panes.clear();
      this.#featuresByName.clear();
      this.#waters = this.#features = undefined;
    } else if (frame.type === "ground-materials") {
      this.#lists = { ...this.#lists, look: { set: frame.set, materials: frame.materials } };
    } else if (frame.type === "ground-kinds") {
      this.#lists = { ...this.#lists, kinds: frame.kinds };
    } else if (frame.type === "ground-models") {
      this.#lists = { ...this.#lists, modelsVersion: frame.version };
    } else if (frame.type === "ground-props") {
      this.#props = new Map(frame.props.map((prop) => [prop.name, prop]));
      this.#lists = { ...this.#lists, props: frame.props };
    } else if (frame.type === "ground-prop-changes") {
      for (const name of frame.removed) this.#props.delete(name);
      for (const prop of frame.changed) this.#props.set(prop.name, prop);
      this.#lists = { ...this.#lists, props: [...this.#props.values()] };
    } else if (frame.type === "ground-features") {
      for (const name of frame.removed) this.#featuresByName.delete(name);
      for (const feature of frame.changed) this.#featuresByName.set(feature.name, feature);
      this.#features = undefined;
    } else if (frame.type === "ground" && this.#grid && this.#served) {
      const rects = this.#cache.complete(this.#grid, this.#served, this.#rects.splice(0));
      this.#waters ??= [...this.#panes.values()].flat();
      this.#features ??= [...this.#featuresByName.values()].sort(lowestFirst);
      const lists = { ...this.#lists, waters: this.#waters, features: this.#features };
      this.#store.apply({ ...lists, grid: this.#grid, views: this.#served, rects, sea: frame.sea });
      if (this.progress < 1) this.#advance();
    }
  }
}

function lowestFirst(one: FittedFeature, other: FittedFeature): number {
  return (one.order ?? 0) - (other.order ?? 0) || (one.name < other.name ? -1 : 1);
}

/** Asks for props as changes, so that one that moves does not bring all the others. */
function groundFrame(views: GroundView[]): Extract<ClientFrame, { type: "ground" }> {
  const asChanges = (view: GroundView): GroundView => ({
    ...view,
    channels: view.channels?.map((channel) => (channel === "props" ? "prop-changes" : channel)),
  });
  return { type: "ground", views: views.map(asChanges) };
}
