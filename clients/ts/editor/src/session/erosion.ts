import { type Edit, newId } from "@spawnite/client";
import type { Drafting } from "./drafting.ts";
import type { MapLink } from "./map-link.ts";
import { dataOf, pause } from "./replies.ts";

const POLL_MS = 150;

/** An erosion of the whole map, which takes long enough to be watched and cancelled. */
export class Erosion {
  readonly #link: MapLink;
  readonly #drafting: Drafting;
  #run: { cancelled: boolean } | undefined;

  constructor(link: MapLink, drafting: Drafting) {
    this.#link = link;
    this.#drafting = drafting;
  }

  async run(edit: Edit): Promise<void> {
    if (this.#run) return;
    const { status } = this.#link.stores;
    const run = { cancelled: false };
    this.#run = run;
    status.setState({ erosionProgress: 0 });
    const id = newId();
    void this.#watch(run, id);
    await this.#drafting.edit(edit, id);
    this.#run = undefined;
    status.setState({ erosionProgress: undefined });
  }

  /** It may not have reached the daemon yet, so this waits for it to be listed. */
  cancel(): void {
    if (this.#run) this.#run.cancelled = true;
  }

  async #watch(run: { cancelled: boolean }, id: string): Promise<void> {
    const { api, stores } = this.#link;
    while (this.#run === run) {
      // The page already says when the daemon is away.
      const list = await dataOf(api.GET("/work")).catch(() => undefined);
      const work = list?.work.find((entry) => entry.id === id);
      if (work && this.#run === run) stores.status.setState({ erosionProgress: work.done });
      if (work && run.cancelled) await api.DELETE("/work/{id}", { params: { path: { id } } }).catch(() => {});
      await pause(POLL_MS);
    }
  }
}
