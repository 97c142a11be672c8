import type { Problem } from "../protocol.ts";
import { Disconnected } from "../refusal.ts";
import type { MapSocket } from "../socket/map-socket.ts";
import { StreamedStroke } from "./streamed-stroke.ts";
import type { Stroke, StrokeEdit } from "./stroke.ts";

/** A socket holds one open stroke, so each waits here until the one before it has closed. */
export class StrokeQueue {
  readonly #socket: MapSocket;
  readonly #refused: (problem: Problem) => void;
  #strokes: StreamedStroke[] = [];

  constructor(socket: MapSocket, refused: (problem: Problem) => void) {
    this.#socket = socket;
    this.#refused = refused;
    socket.on("state", () => {
      for (const stroke of this.#strokes) stroke.rewind();
      this.#advance();
    });
  }

  begin(edit: StrokeEdit): Stroke {
    const stroke = new StreamedStroke(edit, { wake: () => this.#advance(), refused: this.#refused });
    this.#strokes.push(stroke);
    this.#advance();
    return stroke;
  }

  #advance(): void {
    if (this.#socket.state === "closed") {
      for (const stroke of this.#strokes) stroke.close(new Disconnected("the map was closed"));
    }
    this.#strokes = this.#strokes.filter((stroke) => stroke.open);
    if (this.#socket.state === "open") this.#strokes[0]?.advance(this.#socket);
  }
}
