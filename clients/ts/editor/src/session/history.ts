import { Refusal } from "@spawnite/client";
import { type Commit, isUndone, reversalsOf } from "../state/status.ts";
import { coalesced } from "./coalesced.ts";
import type { MapLink } from "./map-link.ts";
import { firstNoticeText } from "./notices.ts";
import { dataOf } from "./replies.ts";

const PAGE = 50;
/** The daemon's limit on one page. */
const MOST_COMMITS = 1000;
const HIGHLIGHT_MS = 4000;

/** Everyone's commits to one map. It announces others' commits as they arrive. */
export class MapHistory {
  readonly refresh = coalesced(() => this.#read());
  readonly #link: MapLink;
  /** Others' commits whose place is not known yet. */
  readonly #unshown = new Set<number>();
  #limit = PAGE;

  constructor(link: MapLink) {
    const { live, stores } = link;
    this.#link = link;
    live.on("change", (commit) => {
      if (commit && commit.actor !== stores.settings.getState().actor) {
        const actor = commit.actor;
        stores.workspace.setState({ notice: { actor, text: commit.summary } });
        this.#unshown.add(commit.revision);
      }
      void this.refresh();
    });
  }

  showOlder(): void {
    this.#limit = Math.min(this.#limit + PAGE, MOST_COMMITS);
    void this.refresh();
  }

  /** Outlines a commit on the ground for a moment. */
  highlight({ revision, actor, changed: { bounds } }: Commit): void {
    const { workspace } = this.#link.stores;
    if (!bounds) return;
    const highlight = { revision, actor, bounds };
    const others = workspace.getState().highlights.filter((other) => other.revision !== revision);
    workspace.setState({ highlights: [...others.slice(-7), highlight] });
    setTimeout(() => {
      workspace.setState(({ highlights }) => ({ highlights: highlights.filter((it) => it !== highlight) }));
    }, HIGHLIGHT_MS);
  }

  /** Undoes one commit, whoever made it, or redoes it if it is undone. Over later work, it asks first. */
  reverse(commit: Commit, force = false): void {
    const { api, live, queue, stores } = this.#link;
    const { commits } = stores.status.getState();
    const label = isUndone(commit, commits) ? "Redo" : "Undo";
    // Edits that were undone together, as a request's are, go back and forth together from then on.
    const chain = reversalsOf(commit, commits);
    const together = chain.some(({ reverses }) => reverses.length > 1) ? chain.at(-1) : undefined;
    const step = together || label === "Undo" ? "undo" : "redo";
    const params = { path: { map: live.name } };
    const request = {
      actor: stores.settings.getState().actor,
      revisions: [(together ?? commit).revision],
      force,
    };
    if (!queue.accepts()) return;
    void queue.run(async () => {
      try {
        const answer = await queue.deliver((id) =>
          dataOf(api.POST(`/maps/{map}/${step}`, { params, body: { ...request, id } })),
        );
        stores.notify(firstNoticeText(answer) ?? answer.summary);
      } catch (error) {
        const overlaps = error instanceof Refusal && error.problem.overlaps;
        if (!overlaps) throw error;
        const detail = overlaps.map(({ actor, text }) => `${actor} has since changed ${text}.`).join(" ");
        const answers = [{ label: `${label} anyway`, destroys: true, run: () => this.reverse(commit, true) }];
        stores.workspace.setState({ question: { title: `${label} over later work?`, detail, answers } });
      }
    });
  }

  async #read(): Promise<void> {
    const { api, live, stores } = this.#link;
    const params = { path: { map: live.name }, query: { limit: this.#limit } };
    const { commits, next } = await dataOf(api.GET("/maps/{map}/history", { params }));
    if (live.state === "closed") return;
    stores.status.setState({ commits, hasOlderCommits: next !== null && this.#limit < MOST_COMMITS });
    for (const commit of commits.toReversed())
      if (this.#unshown.delete(commit.revision)) this.highlight(commit);
  }
}
