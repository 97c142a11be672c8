import { type EditAnswer, Refusal, type Schemas } from "@spawnite/client";
import type { Drafting } from "./drafting.ts";
import type { MapLink } from "./map-link.ts";
import { noticeText } from "./notices.ts";
import { dataOf, messageOf } from "./replies.ts";

export type Reshape = Schemas["GenerateEdit" | "RegenerateEdit" | "ResizeEdit"];

export interface DryRun {
  changed: EditAnswer["changed"];
  warnings: string[];
  /** What a resize would cut off. */
  crop?: string;
}

/** The form is known to be a dry run, and `crop` says what would go. */
const REDUNDANT: Schemas["NoticeCode"][] = ["dry-run", "cropped"];

/** A dry run's warning. The daemon words these two as done already. */
function forecast(notice: Schemas["Notice"]): string {
  if (notice.code === "rim-kept")
    return "the rim follows the map’s edge, so the ground that stays will be sculpted to keep its heights. Reset to base lets the rim move";
  if (notice.code === "sea-kept") return `the sea will be fixed at ${notice.metres} m, where it is now`;
  return noticeText(notice);
}

/** The edits that remake the whole land. They are committed at once. Each method throws a `Refusal`. */
export class Reshaping {
  readonly #link: MapLink;
  readonly #drafting: Drafting;

  constructor(link: MapLink, drafting: Drafting) {
    this.#link = link;
    this.#drafting = drafting;
  }

  /** What it would do. A resize that would crop is tried with `crop`, and says what goes. */
  async runDry(edit: Reshape): Promise<DryRun> {
    try {
      const { changed, notices } = await this.#post({ ...edit, dryRun: true });
      return { changed, warnings: notices.filter(({ code }) => !REDUNDANT.includes(code)).map(forecast) };
    } catch (error) {
      const crops = error instanceof Refusal && error.problem.code === "would-crop";
      if (!crops || edit.tool !== "resize") throw error;
      return { ...(await this.runDry({ ...edit, crop: true })), crop: messageOf(error) };
    }
  }

  commit(edit: Reshape): Promise<void> {
    const { actor } = this.#link.stores.settings.getState();
    return this.follow(() => this.#link.queue.deliver((id) => this.#post({ ...edit, actor, id })));
  }

  /** Makes a commit that remakes the land, and shows its summary. */
  async follow(commit: () => Promise<EditAnswer>): Promise<void> {
    const { live, stores } = this.#link;
    const before = live.revision;
    const { revision, summary } = await commit();
    if (revision === before) return stores.notify("That changed nothing.");
    // The draft's saved steps belong to the land that has gone.
    if (!live.draft?.unsaved) await this.#drafting.drop("reload");
    if (live.state === "closed") return;
    stores.status.setState({ reshapedAt: revision });
    stores.notify(`${summary}. History can undo it`);
  }

  #post(body: Reshape): Promise<EditAnswer> {
    const { api, live } = this.#link;
    return dataOf(api.POST("/maps/{map}/terrain", { params: { path: { map: live.name } }, body }));
  }
}
