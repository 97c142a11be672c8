import type { Schemas } from "@spawnite/client";
import { type PublishedArea, publishedAreaOf, publishPatch } from "../state/published-area.ts";
import type { MapLink } from "./map-link.ts";
import { dataOf } from "./replies.ts";

/** The game's build, and the open map's part in it. Each method throws a `Refusal`. */
export class Publishing {
  readonly #link: MapLink;

  constructor(link: MapLink) {
    this.#link = link;
  }

  get area(): PublishedArea {
    return publishedAreaOf(this.#link.live.file?.publish);
  }

  /** It is committed at once, since a build reads only what is saved. */
  async setArea(area: PublishedArea): Promise<void> {
    const { api, live, queue, stores } = this.#link;
    const edit = {
      tool: "fields" as const,
      set: publishPatch(area),
      actor: stores.settings.getState().actor,
    };
    const params = { path: { map: live.name } };
    await queue.deliver((id) => dataOf(api.POST("/maps/{map}/terrain", { params, body: { ...edit, id } })));
  }

  /** Of all the game's maps. */
  build({ dryRun = false } = {}): Promise<Schemas["BuildAnswer"]> {
    return dataOf(this.#link.api.POST("/build", { body: { dryRun } }));
  }
}
