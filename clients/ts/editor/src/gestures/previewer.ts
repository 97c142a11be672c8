import { type Edit, GroundStore, haveSameItems, Refusal } from "@spawnite/client";
import type { Drafting } from "../session/drafting.ts";
import { firstNoticeText } from "../session/notices.ts";
import { messageOf } from "../session/replies.ts";
import { type Stores, sentence } from "../state/stores.ts";
import type { PreviewMessage } from "../state/workspace.ts";

export interface PreviewSink extends Pick<Drafting, "preview"> {
  /** Waits for the ground to show all that was sent. */
  groundSettled(): Promise<void>;
}

/** Keeps the ground showing what the tool in hand would make, and remembers the ground under that. */
export class Previewer {
  readonly #stores: Stores;
  readonly #ground: GroundStore;
  readonly #sink: PreviewSink;
  /** The preview last sent, and the layer that it was for. */
  #shown: string | undefined;
  #kept: GroundStore | undefined;
  /** What lies under the preview was changed, so the heights kept are no longer true. */
  #isStale = false;
  #isClearing = false;
  #wish: () => Edit | undefined = () => undefined;
  readonly #stopListening: () => void;
  /** The sheets that were kept. On a large map others take their place as the camera moves. */
  #keptFrom: readonly object[] = [];

  constructor(stores: Stores, ground: GroundStore, sink: PreviewSink) {
    this.#stores = stores;
    this.#ground = ground;
    this.#sink = sink;
    this.#stopListening = stores.status.subscribe((now, before) => {
      const watched = ["pending", "revision", "draft", "connection"] as const;
      if (this.#kept && watched.some((key) => now[key] !== before[key])) this.#isStale = true;
    });
  }

  /** The heights with no preview on them. A stamp aimed by its own preview would climb toward the eye. */
  get bare(): GroundStore {
    return this.#kept ?? this.#ground;
  }

  /** Shows what `wish` gives. It is asked again once the ground under the preview has changed. */
  follow(wish: () => Edit | undefined): void {
    this.#wish = wish;
    const { pending, connection } = this.#stores.status.getState();
    // An edit takes its preview's place, with no flicker between them.
    if (pending > 0 || connection !== "open" || this.#isClearing) return;
    const edit = wish();
    this.#isStale ||= this.#kept !== undefined && !haveSameItems(this.#ground.sheets, this.#keptFrom);
    if (this.#kept && (this.#isStale || !edit)) void this.#clear(edit !== undefined);
    else if (edit && this.#keyOf(edit) !== this.#shown) void this.#show(edit);
  }

  dispose(): void {
    this.#stopListening();
    this.#wish = () => undefined;
    this.#shown = undefined;
  }

  #keyOf(edit: Edit): string {
    return JSON.stringify([edit, this.#stores.workspace.getState().activeLayer]);
  }

  async #show(edit: Edit): Promise<void> {
    if (!this.#kept) this.#keptFrom = this.#ground.sheets;
    this.#kept ??= heightsOf(this.#ground);
    this.#shown = this.#keyOf(edit);
    try {
      const answer = await this.#sink.preview(edit);
      const text = firstNoticeText(answer);
      if (answer) this.#report(text === undefined ? undefined : { text, refuses: false });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#report({ text: messageOf(error), refuses: true });
    }
  }

  async #clear(showsAgain: boolean): Promise<void> {
    this.#isClearing = true;
    if (!showsAgain) this.#report(undefined);
    this.#shown = undefined;
    await this.#sink.preview();
    await this.#sink.groundSettled();
    this.#kept = undefined;
    this.#isStale = false;
    this.#isClearing = false;
    this.follow(this.#wish);
  }

  #report(said: PreviewMessage | undefined): void {
    const { workspace } = this.#stores;
    // An answer may come after its preview has gone.
    const previewMessage = said && this.#shown ? { ...said, text: sentence(said.text) } : undefined;
    if (previewMessage?.text !== workspace.getState().previewMessage?.text)
      workspace.setState({ previewMessage });
  }
}

function heightsOf({ grid, lowest, highest, sheets }: GroundStore): GroundStore {
  const copies = sheets.map((sheet) => sheet.clone());
  return Object.assign(new GroundStore(), { grid, lowest, highest, sheets: copies });
}
