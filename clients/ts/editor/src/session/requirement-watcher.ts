import { Refusal, type Verdict } from "@spawnite/client";
import type { MapLink } from "./map-link.ts";
import { dataOf, messageOf } from "./replies.ts";

/** How long the map must have been left alone before it is asked about. */
const LULL_MS = 300;

/** Keeps the verdicts on a map's requirements true to its draft, and announces those that stop holding. */
export class RequirementWatcher {
  readonly #link: MapLink;
  readonly #stopListening: (() => void)[];
  #isStale = true;
  #lull: ReturnType<typeof setTimeout> | undefined;
  #asking: AbortController | undefined;

  constructor(link: MapLink) {
    const { live, stores } = link;
    this.#link = link;
    this.#stopListening = [
      live.on("change", () => this.refresh()),
      live.on("draft", () => this.refresh()),
      live.on("problem", () => this.refresh()),
      live.on("state", () => this.refresh()),
      stores.status.subscribe((now, before) => {
        if (now.requirements !== before.requirements) this.refresh();
        else if (now.pending !== before.pending) this.#awaitLull();
      }),
    ];
  }

  refresh(): void {
    this.#isStale = true;
    this.#awaitLull();
  }

  close(): void {
    for (const stop of this.#stopListening) stop();
    this.#callOff();
  }

  /** A stroke is pending from its first dab, so the daemon is never asked to do both. */
  #awaitLull(): void {
    const { live, stores } = this.#link;
    const { pending, requirements, verdicts, verdictsProblem, areVerdictsStale } = stores.status.getState();
    this.#callOff();
    if (requirements.size === 0) {
      if (verdicts.size > 0 || verdictsProblem) this.#publish([]);
    } else if (this.#isStale) {
      if (pending === 0 && live.state === "open") this.#lull = setTimeout(() => this.#ask(), LULL_MS);
      if (!areVerdictsStale) stores.status.setState({ areVerdictsStale: true });
    }
  }

  #callOff(): void {
    clearTimeout(this.#lull);
    this.#asking?.abort();
  }

  async #ask(): Promise<void> {
    const { api, live, stores } = this.#link;
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const params = { path: { map: live.name }, query: { draft: live.draft?.name } };
    try {
      const { requirements } = await dataOf(api.GET("/maps/{map}/requirements", { params, signal }));
      if (signal.aborted) return;
      this.#isStale = false;
      this.#publish(requirements);
    } catch (error) {
      if (signal.aborted) return;
      // A refusal would only be repeated until the map changes.
      this.#isStale = !(error instanceof Refusal);
      stores.status.setState({ verdictsProblem: messageOf(error) });
    }
  }

  #publish(all: Verdict[]): void {
    const { status, workspace } = this.#link.stores;
    const before = status.getState().verdicts;
    const verdicts = new Map(all.map((verdict) => [verdict.name, verdict]));
    status.setState({ verdicts, verdictsProblem: undefined, areVerdictsStale: false });

    const failing = all.filter(({ holds }) => !holds).map(({ name }) => name);
    const names = failing.filter((name) => before.get(name)?.holds);
    const { broken } = workspace.getState();
    const announced = broken?.names.filter((name) => failing.includes(name)) ?? [];
    // A Save may have announced them already.
    if (names.some((name) => !announced.includes(name)))
      workspace.setState({ broken: { names, isSaved: false } });
    else if (broken && announced.length < broken.names.length)
      workspace.setState({ broken: announced.length > 0 ? { ...broken, names: announced } : undefined });
  }
}
