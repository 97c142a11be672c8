import type { Spot } from "@spawnite/client";
import type { MakeEdit } from "../intents/edits.ts";
import { messageOf } from "../session/replies.ts";
import type { Stores } from "../state/stores.ts";
import { ClickGesture } from "./click-gesture.ts";

/** The name of the lake or river at a spot, if there is one. Rejects when the daemon is away. */
export type WaterAt = (spot: Spot) => Promise<string | undefined>;

/** Fills the hollow that is clicked or, with Clear, drains the water there. */
export class LakeGesture extends ClickGesture {
  readonly #stores: Stores;
  readonly #edit: MakeEdit;
  readonly #waterAt: WaterAt;

  constructor(stores: Stores, edit: MakeEdit, waterAt: WaterAt) {
    super();
    this.#stores = stores;
    this.#edit = edit;
    this.#waterAt = waterAt;
  }

  protected act(at: Spot): void {
    const { clear, lakeLevel } = this.#stores.brush.getState();
    if (!clear) void this.#edit({ tool: "lake", at, level: lakeLevel });
    else this.#drain(at).catch((error) => this.#stores.refuse(messageOf(error)));
  }

  async #drain(at: Spot): Promise<void> {
    const name = await this.#waterAt(at);
    if (name === undefined) this.#stores.refuse("No lake or river is there to drain.");
    else await this.#edit({ tool: "lake", name, clear: true });
  }
}
