import type { Draft } from "@spawnite/client";
import { parkedDraft } from "../state/status.ts";
import { coalesced } from "./coalesced.ts";
import type { MapLink } from "./map-link.ts";
import { dataOf } from "./replies.ts";

/** The unsaved work on one map that this page does not show: other people's, and its own on other git branches. */
export class OtherDrafts {
  readonly refresh = coalesced(() => this.#read());
  readonly #link: MapLink;
  /** The page's draft, as it last was. */
  #own: Draft | undefined;
  /** It went away with unsaved work, and the list has yet to say where. */
  #wentMissing = false;
  #openElsewhere = "";

  constructor(link: MapLink) {
    const { live, stores } = link;
    this.#link = link;
    live.on("change", this.refresh);
    live.on("state", this.refresh);
    live.on("draft", (draft) => {
      const before = this.#own;
      this.#own = draft;
      if (!before || (draft && draft.branch === before.branch)) return;
      this.#wentMissing = Boolean(before.unsaved) && !draft;
      stores.status.setState({ otherDrafts: undefined });
      void this.refresh();
    });
    live.on("presence", (peers) => {
      const open = String(peers.map(({ draft }) => draft));
      if (open !== this.#openElsewhere) void this.refresh();
      this.#openElsewhere = open;
    });
  }

  /**
   * Makes a draft that was left behind, here or on another git branch, this browser's. It takes this
   * browser's name for its draft, so that its first owner begins another instead of sharing it.
   */
  async takeUp({ name, branch, parked, version }: Draft): Promise<void> {
    const { api, live, queue, stores } = this.#link;
    const params = { path: { map: live.name, draft: name } };
    const { actor, draft } = stores.settings.getState();
    const body = { actor, as: draft, branch: parked ? branch : undefined, version, abandoned: true };
    if (!queue.accepts()) return;
    await queue.run(() =>
      queue.deliver((id) =>
        dataOf(api.POST("/maps/{map}/drafts/{draft}/take", { params, body: { ...body, id } })),
      ),
    );
    await this.refresh();
  }

  /** Drops the draft as it is listed. The daemon refuses if someone has since opened or changed it. */
  discard({ name, actor, branch, parked, unsaved, version }: Draft): void {
    const { api, live, queue, stores } = this.#link;
    const params = {
      path: { map: live.name, draft: name },
      query: { branch: (parked && branch) || undefined, version, abandoned: true },
    };
    const run = async () => {
      await queue.run(() => dataOf(api.DELETE("/maps/{map}/drafts/{draft}", { params })));
      await this.refresh();
    };
    const detail = `This drops ${unsaved?.text} for good.`;
    const answers = [{ label: "Discard", destroys: true, run }];
    stores.workspace.setState({ question: { title: `Discard ${actor}’s unsaved work?`, detail, answers } });
  }

  async #read(): Promise<void> {
    const { api, live, stores } = this.#link;
    const own = this.#own;
    const { drafts } = await dataOf(api.GET("/maps/{map}/drafts", { params: { path: { map: live.name } } }));
    if (live.state === "closed") return;
    // The list may be from before a switch of branch.
    if (own && this.#own?.branch !== own.branch) return;
    const ownName = stores.settings.getState().draft;
    const isShown = ({ name, parked }: Draft) => name === ownName && !parked;
    stores.status.setState({ otherDrafts: drafts.filter((draft) => draft.unsaved && !isShown(draft)) });
    if (this.#wentMissing && !live.draft && !parkedDraft(stores.status.getState(), ownName)) {
      stores.notify("Your unsaved edits were discarded or continued from somewhere else.");
    }
    this.#wentMissing = false;
  }
}
