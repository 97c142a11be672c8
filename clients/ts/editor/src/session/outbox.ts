import type { EditRequest, StrokeEdit, StrokePoint } from "@spawnite/client";
import { attempt } from "../state/attempt.ts";
import type { Status } from "../state/status.ts";
import type { Stores } from "../state/stores.ts";

const PREFIX = "spawnite.outbox.";

/** One step for the draft. A stroke is its first edit, then its points and the edits that it switches to. */
export type Work =
  | { stroke: [StrokeEdit, ...(StrokeEdit | StrokePoint)[]] }
  | { edit: EditRequest }
  | { step: "undo" | "redo" };

interface Stored {
  id: string;
  /** Another game's daemon may be the next to listen on this port. */
  game: string | undefined;
  map: string | undefined;
  /** Milliseconds since 1970, and unique within a page. */
  made: number;
  work: Work;
}

const isAway = ({ connection, stalled }: Status) => stalled || connection !== "open";

/**
 * The steps that the daemon has not answered. While it is away, or as the page goes, they are put in the
 * browser's storage, to be sent again. Their ids keep the daemon from running any twice.
 */
export class Outbox {
  readonly #status: Stores["status"];
  readonly #sending = new Map<string, { made: number; work: () => Work }>();
  readonly #stopListening: () => void;
  #lastMade = 0;

  constructor({ status }: Pick<Stores, "status">) {
    this.#status = status;
    this.#stopListening = status.subscribe((now, before) => {
      if (isAway(now) && !isAway(before)) this.store();
    });
  }

  add(id: string, work: () => Work): void {
    this.#lastMade = Math.max(Date.now(), this.#lastMade + 1);
    this.#sending.set(id, { made: this.#read(PREFIX + id)?.made ?? this.#lastMade, work });
    if (isAway(this.#status.getState())) this.store();
  }

  /** The daemon has answered it. */
  remove(id: string): void {
    this.#sending.delete(id);
    attempt(() => localStorage.removeItem(PREFIX + id));
    this.#report();
  }

  /** The map takes no edits for now. If this one was stored, it stays so. */
  postpone(id: string): void {
    this.#sending.delete(id);
    this.#report();
  }

  /** What is stored for this map and is not on its way, oldest first. */
  waiting(): Stored[] {
    const { map } = this.#status.getState();
    return this.#storedForGame()
      .filter((it) => it.map === map && !this.#sending.has(it.id))
      .sort((one, other) => one.made - other.made);
  }

  /** What is stored for a map that was renamed or deleted while no page had it open. */
  orphaned(): Stored[] {
    const { maps } = this.#status.getState();
    return this.#storedForGame().filter(({ map }) => !maps.some(({ name }) => name === map));
  }

  /** Makes orphaned steps this map's. */
  adopt(steps: Stored[]): void {
    const { map } = this.#status.getState();
    for (const step of steps)
      attempt(() => localStorage.setItem(PREFIX + step.id, JSON.stringify({ ...step, map })));
    this.#report();
  }

  close(): void {
    this.store();
    this.#stopListening();
  }

  store(): void {
    const { game, map } = this.#status.getState();
    for (const [id, { made, work }] of this.#sending) {
      const stored: Stored = { id, game, map, made, work: work() };
      attempt(() => localStorage.setItem(PREFIX + id, JSON.stringify(stored)));
    }
    this.#report();
  }

  #storedForGame(): Stored[] {
    const { game } = this.#status.getState();
    return (attempt(() => Object.keys(localStorage)) ?? [])
      .flatMap((key) => (key.startsWith(PREFIX) && this.#read(key)) || [])
      .filter((it) => it.game === game);
  }

  #report(): void {
    const isStored = (id: string) => Boolean(attempt(() => localStorage.getItem(PREFIX + id)));
    this.#status.setState({
      postponed: this.waiting().length,
      onlyInPage: ![...this.#sending.keys()].every(isStored),
    });
  }

  #read(key: string): Stored | undefined {
    const stored: Stored | null | undefined = attempt(() => JSON.parse(localStorage.getItem(key) ?? "null"));
    return stored?.work ? stored : undefined;
  }
}
