import { Disconnected, type EditAnswer, type LiveMap, newId, Refusal } from "@spawnite/client";
import type { Stores } from "../state/stores.ts";
import { messageOf, pause } from "./replies.ts";

const RETRY_MS = 250;

/** Runs one map's writes in the order that the user made them, and sees each through a disconnection. */
export class WorkQueue {
  readonly #live: LiveMap;
  readonly #stores: Stores;
  #last: Promise<unknown> = Promise.resolve();

  constructor(live: LiveMap, stores: Stores) {
    this.#live = live;
    this.#stores = stores;
  }

  /** Whether the daemon is there to take work. If it is not, says so. */
  accepts(): boolean {
    const { status, refuse, clearRefusal } = this.#stores;
    clearRefusal();
    if (status.getState().deleted) refuse("This map was deleted, so it takes no edits.");
    else if (this.#live.state !== "open") refuse("Edits are off until the daemon is back.");
    else return true;
    return false;
  }

  /** Gives undefined, having said why, if the job is refused. */
  run<Result>(job: () => Promise<Result>): Promise<Result | undefined> {
    const done = this.#last.then(job).catch((error) => {
      if (error instanceof Refusal || this.#live.state !== "closed") this.#stores.refuse(messageOf(error));
      return undefined;
    });
    this.#last = done;
    return done;
  }

  /** Sends a write until it is answered. Its id keeps the daemon from running it twice. */
  async deliver(send: (id: string) => Promise<EditAnswer>): Promise<EditAnswer> {
    const id = newId();
    for (;;) {
      try {
        const answer = await send(id);
        await this.#live.groundCaughtUp();
        return answer;
      } catch (error) {
        // A daemon that is stopping says that it is busy.
        const passes =
          error instanceof Disconnected || (error instanceof Refusal && error.problem.code === "busy");
        if (!passes) throw error;
        // Until the socket is back, whatever answers on this port may be another game's daemon.
        do await pause(RETRY_MS);
        while (this.#live.state === "reconnecting");
        if (this.#live.state === "closed") throw error;
      }
    }
  }
}
