import type { Api, LiveMap, Stroke, StrokeEdit } from "@spawnite/client";
import type { StrokeSink } from "../gestures/brush-gesture.ts";
import { type StatusStore, UNOPENED } from "../state/status.ts";

/** The edits that make a map take others again. */
export type Repair = "keep-heights" | "move-with-ground" | "resample";

export type Step = "undo" | "redo";

/** Whose history undo works on, and the way to it. */
interface Author {
  api: Api;
  actor: string;
}

const UNSETTLED = "A stroke is not saved yet. Save or discard it first.";

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** One map while it is open: it keeps the status true, and sees each stroke into the file. */
export class OpenMap implements StrokeSink {
  readonly live: LiveMap;
  readonly #status: StatusStore;
  readonly #author: Author;
  readonly #stopListening: (() => void)[];
  readonly #unsaved = new Set<Stroke>();
  readonly #saving = new Set<Stroke>();
  #refused: Stroke | undefined;
  /** Saves and undos under way. An undo waits for them, or it would take back the edit before. */
  #underWay: Promise<unknown> = Promise.resolve();

  constructor(live: LiveMap, status: StatusStore, author: Author) {
    this.#author = author;
    this.live = live;
    this.#status = status;
    status.setState({ ...UNOPENED, map: live.name, pointer: undefined, notice: undefined });
    this.#stopListening = [
      live.on("state", (connection) => status.setState({ connection })),
      live.on("problem", (problem) => status.setState({ problem })),
      live.on("change", (lastCommit) => status.setState({ revision: live.revision, lastCommit })),
      live.on("refusal", ({ detail }) => this.tell(detail)),
      live.on("deleted", () => {
        this.settleRefused("discard");
        status.setState({ deleted: true, problem: undefined });
      }),
      live.on("renamed", (map) => {
        this.tell(`“${status.getState().map}” was renamed “${map}”.`);
        status.setState({ map });
      }),
      live.ground.on("change", () => status.getState().ready || status.setState({ ready: true })),
    ];
  }

  begin(edit: StrokeEdit): Stroke | undefined {
    const obstacle = this.#obstacle();
    if (obstacle) {
      this.tell(obstacle);
      return undefined;
    }
    const stroke = this.live.beginStroke(edit);
    this.#unsaved.add(stroke);
    this.#publish();
    return stroke;
  }

  save(stroke: Stroke): Promise<void> {
    const saved = this.#save(stroke);
    this.#underWay = this.#underWay.then(() => saved);
    return saved;
  }

  /** Undoes or redoes this actor's latest commit. */
  reverse(step: Step): void {
    if (this.live.state !== "open") this.tell("Undo and Redo are off until the daemon is back.");
    else if (this.#unsaved.size > this.#saving.size) this.tell(UNSETTLED);
    else this.#underWay = this.#underWay.then(() => this.#reverse(step));
  }

  async #reverse(step: Step): Promise<void> {
    if (this.#refused) return this.tell(UNSETTLED);
    const { api, actor } = this.#author;
    try {
      const request = { params: { path: { map: this.live.name } }, body: { actor } };
      const { data, error } = await api.POST(`/maps/{map}/${step}`, request);
      const sentence = error?.detail ?? data?.warnings[0];
      if (sentence) this.tell(sentence);
    } catch {
      this.tell(`The daemon did not answer the ${step}: look at the ground before trying again.`);
    }
  }

  async #save(stroke: Stroke): Promise<void> {
    this.#saving.add(stroke);
    try {
      const [warning] = (await stroke.end()).warnings;
      if (warning) this.tell(warning);
    } catch (error) {
      if (stroke.open) {
        this.#refused = stroke;
        this.#status.setState({ saveRefused: messageOf(error) });
        return;
      }
      this.tell(messageOf(error));
    } finally {
      this.#saving.delete(stroke);
    }
    this.#unsaved.delete(stroke);
    this.#publish();
  }

  abandon(stroke: Stroke): void {
    stroke.cancel();
    this.#unsaved.delete(stroke);
    this.#publish();
  }

  /** Settles the stroke whose save was refused. */
  settleRefused(choice: "retry" | "discard"): void {
    const stroke = this.#refused;
    if (!stroke) return;
    this.#refused = undefined;
    this.#status.setState({ saveRefused: undefined });
    if (choice === "retry") void this.save(stroke);
    else this.abandon(stroke);
  }

  repair(tool: Repair): void {
    this.live.edit({ tool }).catch((error) => this.tell(messageOf(error)));
  }

  tell(text: string): void {
    this.#status.setState({ notice: { text } });
  }

  close(): void {
    for (const stop of this.#stopListening) stop();
    this.live.close();
  }

  #obstacle(): string | undefined {
    if (this.#status.getState().deleted) return "The brush is off: this map was deleted.";
    if (this.live.state !== "open") return "The brush is off until the daemon is back.";
    if (this.live.problem) return "The brush is off until the problem above is settled.";
    if (this.#refused) return "The brush is off until the last stroke is saved or discarded.";
    return undefined;
  }

  #publish(): void {
    this.#status.setState({ unsaved: this.#unsaved.size });
  }
}
