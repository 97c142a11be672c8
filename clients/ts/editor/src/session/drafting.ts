import {
  type Edit,
  type EditAnswer,
  type EditRequest,
  newId,
  Refusal,
  type Schemas,
  type Stroke,
  type StrokeEdit,
} from "@spawnite/client";
import { sentence } from "../state/stores.ts";
import { onActiveLayer } from "./active-layer.ts";
import { GroundLists } from "./ground-lists.ts";
import { LayerStroke } from "./layer-stroke.ts";
import type { MapLink } from "./map-link.ts";
import { brokenRequirements, firstNoticeText } from "./notices.ts";
import type { Outbox, Work } from "./outbox.ts";
import { dataOf, messageOf } from "./replies.ts";
import type { StatusFetcher } from "./status-fetcher.ts";

export type Step = "undo" | "redo";
type Making = () => Promise<EditAnswer | undefined>;
type SaveChoices = Pick<Schemas["SaveRequest"], "force" | "crop" | "onBaseMove">;

/** What these change does not all come with the ground. */
const CHANGE_FIELDS: Edit["tool"][] = [
  "region",
  "path",
  "view",
  "group",
  "transform",
  "paste",
  "remove",
  "properties",
  "requirement",
];

export interface StrokeSink {
  /** Gives undefined, having said why, when the map takes no stroke now. */
  begin(edit: StrokeEdit): Stroke | undefined;
  /** Goes on with another edit, in the same undo step. */
  switch(stroke: Stroke, edit: StrokeEdit): void;
  finish(stroke: Stroke): void;
  abandon(stroke: Stroke): void;
}

/** The user's unsaved work on one map, which the daemon holds as a draft, and the saving of it. */
export class Drafting implements StrokeSink {
  readonly #link: MapLink;
  readonly #draft: string;
  readonly #statusFetcher: StatusFetcher;
  readonly #outbox: Outbox;
  readonly #lists: GroundLists;
  /** One Save may need two answers. They hold until the map changes again. */
  #choices: SaveChoices = {};
  /** The edits and undos in the queue. Any of them may change the layers. */
  #queuedEdits = 0;

  constructor(link: MapLink, draft: string, statusFetcher: StatusFetcher, outbox: Outbox) {
    this.#outbox = outbox;
    this.#statusFetcher = statusFetcher;
    this.#link = link;
    this.#lists = new GroundLists(link);
    this.#draft = draft;
    link.live.on("change", () => {
      this.#choices = {};
      link.stores.status.setState({ saveRefusal: undefined });
    });
    const resend = () => void link.live.groundCaughtUp().then(() => this.#resend());
    link.live.on("state", resend);
    link.live.on("problem", resend);
  }

  begin(edit: StrokeEdit, id = newId()): LayerStroke | undefined {
    if (!this.#takesGround()) return undefined;
    const { live, queue, stores } = this.#link;
    this.#count(1);
    const turn = this.#queuedEdits > 0 ? queue.run(async () => {}) : undefined;
    return new LayerStroke(id, edit, stores, turn, (aimed) => live.beginStroke(aimed));
  }

  switch(stroke: Stroke, edit: StrokeEdit): void {
    stroke.switchTo(edit);
  }

  finish(stroke: LayerStroke): void {
    // A refused stroke stays open, and would hold up all that follow.
    const end = () => this.#link.queue.deliver(() => stroke.end()).finally(() => stroke.cancel());
    void this.#step(stroke.id, () => ({ stroke: stroke.drawn }), end);
  }

  abandon(stroke: Stroke): void {
    stroke.cancel();
    this.#count(-1);
  }

  /** One undo step. Gives undefined, having said why, if it is refused. */
  async edit(edit: EditRequest | (() => EditRequest), id = newId()): Promise<EditAnswer | undefined> {
    const { live, queue, stores } = this.#link;
    if (!queue.accepts()) return undefined;
    const requestNow = () => {
      const now = typeof edit === "function" ? edit() : edit;
      return "tool" in now ? onActiveLayer(now, stores) : now;
    };
    let request: EditRequest | undefined;
    const work = () => ({ edit: request ?? requestNow() });
    return this.#queueEdit(id, work, async () => {
      request = requestNow();
      const sent = { ...request, id };
      const answer = await queue.deliver(() => this.#lists.endPreview(() => live.edit(sent)));
      // The next edit in the queue names its layer from this list.
      if ("tool" in request && request.tool === "layer") await this.#statusFetcher.readLayers();
      if (!("tool" in request) || CHANGE_FIELDS.includes(request.tool))
        await this.#statusFetcher.readFields();
      return answer;
    });
  }

  /**
   * Shows an edit on the ground without making it, or with no edit shows none. Gives undefined if a later
   * one came first, and rejects with the `Refusal` that the edit would meet.
   */
  preview(edit?: Edit): Promise<EditAnswer | undefined> {
    const { live, stores } = this.#link;
    if (!edit) return this.#lists.endPreview(() => live.preview());
    this.#lists.beginPreview();
    return live.preview(onActiveLayer(edit, stores));
  }

  reverse(step: Step, id = newId()): void {
    const { live, queue, stores } = this.#link;
    if (!queue.accepts()) return;
    const work = () => ({ step });
    void this.#queueEdit(id, work, async () => {
      if (!live.draft?.[step]) return void stores.refuse(`There is nothing to ${step}.`);
      const answer = await this.#act(step, {}, id);
      await this.#statusFetcher.readLayers();
      return answer;
    });
  }

  /** Resolves once the work asked for so far has been done or refused. */
  async settled(): Promise<void> {
    await this.#link.queue.run(async () => {});
  }

  /** Drops the unsaved work: `reset` as an undo step, and `reload` with the undo list. */
  drop(how: "reset" | "reload"): Promise<boolean | undefined> {
    return this.#work(async () => {
      if (this.#link.live.draft) await this.#act(how);
      for (const { id } of this.#outbox.waiting()) this.#outbox.remove(id);
      this.#link.stores.status.setState({ saveRefusal: undefined });
      return true;
    });
  }

  /** Whether all is now in the file. */
  save(choices: SaveChoices = {}): Promise<boolean | undefined> {
    const { live, queue } = this.#link;
    // The socket is opened anew after a rename, and a Save does not need it.
    if (live.state === "connecting") return queue.run(() => this.#save(choices));
    return this.#work(() => this.#save(choices));
  }

  resetToBase(): void {
    const { live, queue } = this.#link;
    void this.#work(async () => {
      if (live.problem?.code === "base-moved") await this.#commit({ tool: "move-with-ground" });
      await queue.deliver((id) => live.edit({ tool: "reset", all: true, id }));
      // Others' work on the ground is meant to go. Their props, materials and sea are not.
      const force = live.draft?.conflicts.every(({ entries }) => entries.length === 0);
      await this.#save({ force, onBaseMove: "move-with-ground" });
    });
  }

  /** Settles a base that moved, under the file's edits and the draft's alike. */
  settleBase(onBaseMove: Schemas["OnBaseMove"]): void {
    const { live } = this.#link;
    void this.#work(async () => {
      const saved = await this.#save({ onBaseMove });
      if (saved && live.problem?.code === "base-moved") await this.#commit({ tool: onBaseMove });
    });
  }

  /** Lays the file's edits and the draft's onto a grid that changed. */
  resample(): void {
    const { live } = this.#link;
    void this.#work(async () => {
      if (live.problem?.code === "grid-mismatch") await this.#commit({ tool: "resample" });
      await this.#save({ force: true });
    });
  }

  /** Asks what becomes of edits that the browser held for a map which the game no longer has. */
  offerOrphaned(): void {
    const { live, stores } = this.#link;
    const orphaned = this.#outbox.orphaned();
    const lost = orphaned[0]?.map;
    if (lost === undefined) return;
    const steps = orphaned.filter(({ map }) => map === lost);
    const discard = () => {
      for (const { id } of steps) this.#outbox.remove(id);
    };
    const adopt = async () => {
      this.#outbox.adopt(steps);
      await live.groundCaughtUp();
      this.#resend();
    };
    const question = {
      title: `Make the edits held for ${lost} on ${live.name}?`,
      detail: `They were made while the daemon was away, and the game no longer has a map named ${lost}. If it is now another map, cancel and open that one.`,
      answers: [
        { label: "Discard", destroys: true, run: discard },
        { label: "Make them here", run: adopt },
      ],
    };
    stores.workspace.setState({ question });
  }

  async #work<Result>(job: () => Promise<Result>): Promise<Result | undefined> {
    const { queue } = this.#link;
    return queue.accepts() ? queue.run(job) : undefined;
  }

  #queueEdit(id: string, work: () => Work, make: Making): Promise<EditAnswer | undefined> {
    this.#count(1);
    this.#queuedEdits++;
    return this.#step(id, work, make).finally(() => this.#queuedEdits--);
  }

  /** Sends what an earlier page left unanswered, and what the map could not take when the daemon came back. */
  #resend(): void {
    if (this.#link.live.state !== "open") return;
    for (const { id, work } of this.#outbox.waiting()) {
      if ("edit" in work) void this.edit(work.edit, id);
      else if ("step" in work) this.reverse(work.step, id);
      else {
        const [first, ...rest] = work.stroke;
        const stroke = this.begin(first, id);
        // What follows may rest on it.
        if (!stroke) return;
        for (const next of rest) Array.isArray(next) ? stroke.move(next) : stroke.switchTo(next);
        this.finish(stroke);
      }
    }
  }

  /** Runs a step that was counted as pending, and says why if it changed nothing. */
  #step(id: string, work: () => Work, make: Making): Promise<EditAnswer | undefined> {
    this.#outbox.add(id, work);
    return this.#link.queue.run(async () => {
      try {
        const answer = await this.#send(id, make);
        const remark = firstNoticeText(answer) ?? (answer?.unchanged && answer.summary);
        if (remark) this.#link.stores.notify(remark);
        await this.#link.live.groundCaughtUp();
        await this.#saveIfLive();
        return answer;
      } finally {
        this.#count(-1);
      }
    });
  }

  async #send(id: string, make: Making): Promise<EditAnswer | undefined> {
    const { live } = this.#link;
    try {
      const answer = await make();
      this.#outbox.remove(id);
      return answer;
    } catch (error) {
      if (live.state === "closed") throw error;
      const code = error instanceof Refusal && error.problem.code;
      if (code === live.problem?.code) this.#outbox.postpone(id);
      else this.#outbox.remove(id);
      // The page that stored it had sent it too, in other words.
      if (code === "id-reused") return undefined;
      throw error;
    }
  }

  async #saveIfLive(): Promise<void> {
    if (this.#link.stores.settings.getState().live) await this.#save({});
  }

  async #save(choices: SaveChoices): Promise<boolean> {
    const { live, stores } = this.#link;
    if (!live.draft?.unsaved) return true;
    this.#choices = { ...this.#choices, ...choices };
    try {
      const answer = await this.#act("save", this.#choices);
      const warning = firstNoticeText(answer);
      if (warning) stores.notify(warning);
      const names = brokenRequirements(answer);
      if (names.length > 0) stores.workspace.setState({ broken: { names, isSaved: true } });
      stores.status.setState({ saveRefusal: undefined });
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      stores.status.setState({ saveRefusal: error.problem });
      if (error.problem.code === "would-crop") return this.#askToCrop(error);
      const explained = ["overlap", "base-moved", "grid-mismatch"].includes(error.problem.code);
      stores.refuse(
        explained
          ? "Not saved yet: choose a way out, under the map's name."
          : `Not saved: ${messageOf(error)}`,
      );
      return false;
    }
  }

  #askToCrop(refusal: Refusal): false {
    const answers = [{ label: "Save the rest", destroys: true, run: () => this.save({ crop: true }) }];
    const question = {
      title: "Drop the edits that are off the map?",
      detail: sentence(messageOf(refusal)),
      answers,
    };
    this.#link.stores.workspace.setState({ question });
    return false;
  }

  #act(
    action: Step | "reset" | "reload" | "save",
    choices: SaveChoices = {},
    id = newId(),
  ): Promise<EditAnswer> {
    const { api, live, queue, stores } = this.#link;
    const { actor } = stores.settings.getState();
    return queue.deliver(() => {
      const params = { path: { map: live.name, draft: this.#draft } };
      return dataOf(
        api.POST(`/maps/{map}/drafts/{draft}/${action}`, { params, body: { ...choices, actor, id } }),
      );
    });
  }

  /** For the edits that a draft cannot hold. */
  #commit(edit: Edit): Promise<EditAnswer> {
    const { api, live, queue, stores } = this.#link;
    const { actor } = stores.settings.getState();
    const params = { path: { map: live.name } };
    return queue.deliver((id) =>
      dataOf(api.POST("/maps/{map}/terrain", { params, body: { ...edit, actor, id } })),
    );
  }

  #takesGround(): boolean {
    const { live, queue, stores } = this.#link;
    if (live.problem?.code !== "base-moved" && live.problem?.code !== "grid-mismatch") return queue.accepts();
    stores.refuse("The brush is off until you choose a way out, under the map's name.");
    return false;
  }

  #count(change: 1 | -1): void {
    const { live, stores } = this.#link;
    if (live.state !== "closed") stores.status.setState(({ pending }) => ({ pending: pending + change }));
  }
}
