import { Emitter } from "../emitter.ts";
import type { ClientFrame, Problem, ServerFrame } from "../protocol.ts";

export type ConnectionState = "connecting" | "open" | "reconnecting" | "closed";

/** The browser's `WebSocket`, or one that behaves like it, such as the `ws` package's. */
export type WebSocketClass = new (url: string) => object;

/** What became of a frame: the daemon's reply, or `lost` when the socket closed first. */
export type Reply = Extract<ServerFrame, { type: "answer" | "ground" | "error" }> | { type: "lost" };

interface Events {
  state: ConnectionState;
  frame: ServerFrame;
  binary: ArrayBuffer;
  /** An error that answers no frame still awaited. */
  stray: Problem;
}

const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 2000;

/** A map's socket: it reconnects until closed, and pairs each reply with the frame that it answers. */
export class MapSocket extends Emitter<Events> {
  state: ConnectionState = "connecting";
  readonly #address: () => string;
  readonly #Socket: WebSocketClass;
  readonly #mayConnect: (() => Promise<boolean>) | undefined;
  readonly #awaited = new Map<number, { endsWith: "answer" | "ground"; settle: (reply: Reply) => void }>();
  #socket: WebSocket | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #retryMs = FIRST_RETRY_MS;
  #lastRef = 0;
  #hangUps = 0;

  /** `address` is asked at each attempt, so that it can say where to resume. */
  constructor(address: () => string, Socket: WebSocketClass, mayConnect?: () => Promise<boolean>) {
    super();
    this.#address = address;
    this.#Socket = Socket;
    this.#mayConnect = mayConnect;
    this.#attempt();
  }

  /** Sends a frame. `settle` is a callback, not a promise, so that it runs before the next frame is read. */
  send(frame: ClientFrame, settle: (reply: Reply) => void = () => {}): void {
    if (this.state !== "open") {
      settle({ type: "lost" });
      return;
    }
    const ref = ++this.#lastRef;
    const isAnswered = frame.type === "edit" || frame.type === "stroke-end" || frame.type === "preview";
    this.#awaited.set(ref, { endsWith: isAnswered ? "answer" : "ground", settle });
    this.#socket?.send(JSON.stringify({ ...frame, ref }));
  }

  /** Sends a frame that gets no reply, if the socket is open. */
  notify(frame: ClientFrame): void {
    if (this.state === "open") this.#socket?.send(JSON.stringify(frame));
  }

  /** Drops the connection and makes another. It is `connecting` meanwhile when nothing went wrong. */
  restart(state: "connecting" | "reconnecting" = "reconnecting"): void {
    if (this.state === "closed") return;
    this.#hangUp();
    this.#retry = setTimeout(() => this.#attempt(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    this.#enter(state);
  }

  close(): void {
    this.#hangUp();
    this.#enter("closed");
  }

  #attempt(): void {
    const hangUps = this.#hangUps;
    const proceed = (isAllowed: boolean) => {
      if (hangUps !== this.#hangUps) return;
      if (isAllowed) this.#connect();
      else this.restart();
    };
    if (this.#mayConnect) this.#mayConnect().then(proceed, () => proceed(false));
    else this.#connect();
  }

  #connect(): void {
    const socket = new this.#Socket(this.#address()) as WebSocket;
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#enter("open");
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => this.#receive(data);
    socket.onclose = () => this.restart();
    // A close always follows, but `ws` throws an error that nobody listens for.
    socket.onerror = () => {};
  }

  #hangUp(): void {
    this.#hangUps++;
    clearTimeout(this.#retry);
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = undefined;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  #enter(state: ConnectionState): void {
    if (state === this.state) return;
    this.state = state;
    const lost = [...this.#awaited.values()];
    this.#awaited.clear();
    for (const { settle } of lost) settle({ type: "lost" });
    this.emit("state", state);
  }

  #receive(data: string | ArrayBuffer): void {
    if (typeof data !== "string") {
      this.emit("binary", data);
      return;
    }
    const frame: ServerFrame = JSON.parse(data);
    if (frame.type === "snapshot" || frame.type === "ground") this.#retryMs = FIRST_RETRY_MS;
    this.#settle(frame);
    this.emit("frame", frame);
  }

  #settle(frame: ServerFrame): void {
    if (frame.type !== "answer" && frame.type !== "ground" && frame.type !== "error") return;
    const newest = frame.ref ?? 0;
    if (frame.type === "error" && !this.#awaited.has(newest)) this.emit("stray", frame.problem);
    for (const [ref, { endsWith, settle }] of [...this.#awaited]) {
      // One ground frame takes in every frame up to its own ref.
      const answers = frame.type === "ground" ? endsWith === "ground" && ref <= newest : ref === newest;
      if (answers && this.#awaited.delete(ref)) settle(frame);
    }
  }
}
