import type { GroundView, Problem, ServerFrame } from "../protocol.ts";
import type { MapSocket } from "../socket/map-socket.ts";
import { readHeights } from "./binary-frame.ts";
import type { GroundGrid, HeightRect } from "./sheet.ts";
import type { GroundStore } from "./store.ts";

/** Keeps a store supplied from a socket's ground channel, across reconnections. */
export class GroundFeed {
  readonly #socket: MapSocket;
  readonly #store: GroundStore;
  readonly #refused: (problem: Problem) => void;
  /** The views last asked for on this connection, as JSON. */
  #asked: string | undefined;
  /** The views that the daemon is serving. */
  #served: GroundView[] | undefined;
  #grid: GroundGrid | undefined;
  #rects: HeightRect[] = [];

  constructor(socket: MapSocket, store: GroundStore, refused: (problem: Problem) => void) {
    this.#socket = socket;
    this.#store = store;
    this.#refused = refused;
    socket.on("binary", (frame) => {
      const rect = readHeights(frame);
      if (rect) this.#rects.push(rect);
    });
    socket.on("frame", (frame) => this.#take(frame));
    socket.on("state", () => {
      this.#asked = this.#served = undefined;
      this.#rects = [];
    });
  }

  /** Asks for these views, unless this connection already has. */
  ask(views: GroundView[]): void {
    const asked = JSON.stringify(views);
    if (asked === this.#asked || this.#socket.state !== "open") return;
    this.#asked = asked;
    this.#socket.send({ type: "ground", views }, (reply) => {
      if (reply.type === "ground") this.#served = views;
      if (reply.type === "error") this.#refused(reply.problem);
    });
  }

  #take(frame: ServerFrame): void {
    if (frame.type === "ground-grid") {
      this.#grid = { size: frame.size, cell: frame.cell, cells: frame.cells };
      this.#rects = [];
    } else if (frame.type === "ground" && this.#grid && this.#served) {
      const rects = this.#rects.splice(0);
      this.#store.apply({ grid: this.#grid, views: this.#served, rects, sea: frame.sea });
    }
  }
}
