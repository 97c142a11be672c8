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
import { type GroundGrid, gridOf } from "./grid.ts";
import { keptViews } from "./kept-views.ts";
import type { GroundLists, GroundStore } from "./store.ts";
import type { WaterPane } from "./waters.ts";

/** Keeps a store supplied from a socket's ground channel, across reconnections. */
export class GroundFeed {
  readonly #socket: MapSocket;
  readonly #store: GroundStore;
  readonly #refused: (problem: Problem) => void;
  /** The views last asked for on this connection. */
  #asked: GroundView[] | undefined;
  #refusedLast = false;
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

  constructor(socket: MapSocket, store: GroundStore, refused: (problem: Problem) => void) {
    this.#socket = socket;
    this.#store = store;
    this.#refused = refused;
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

  /** Asks for these views, unless this connection already has. */
  ask(views: GroundView[]): void {
    if (JSON.stringify(views) === JSON.stringify(this.#asked) || this.#socket.state !== "open") return;
    const old = this.#refusedLast ? [] : this.#asked;
    [this.#asked, this.#refusedLast] = [views, false];
    const kept = old && this.#grid ? keptViews(old, views, this.#grid.cell) : [];
    if (old) this.#socket.send(groundFrame(kept));
    this.#socket.send(groundFrame(views), (reply) => {
      if (reply.type === "ground") this.#served = views;
      if (reply.type !== "error") return;
      [this.#served, this.#refusedLast] = [kept, true];
      this.#refused(reply.problem);
    });
  }

  /** Resolves once the store has all that the daemon has now, or as false if it cannot be asked. */
  caughtUp(): Promise<boolean> {
    const views = this.#asked;
    if (!views) return Promise.resolve(false);
    return new Promise((resolve) => {
      this.#socket.send(groundFrame(views), (reply) => resolve(reply.type !== "lost"));
    });
  }

  #take(frame: ServerFrame): void {
    if (frame.type === "ground-grid") {
      this.#grid = gridOf(frame);
      this.#rects = [];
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
      const rects = this.#rects.splice(0);
      this.#waters ??= [...this.#panes.values()].flat();
      this.#features ??= [...this.#featuresByName.values()].sort(lowestFirst);
      const lists = { ...this.#lists, waters: this.#waters, features: this.#features };
      this.#store.apply({ ...lists, grid: this.#grid, views: this.#served, rects, sea: frame.sea });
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
