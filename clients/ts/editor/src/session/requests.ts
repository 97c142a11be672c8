import type { Schemas } from "@spawnite/client";
import type { AgentRequest } from "../state/requests.ts";
import type { Step } from "./drafting.ts";
import type { MapLink } from "./map-link.ts";
import { dataOf } from "./replies.ts";

type Sending = Omit<Schemas["NewRequest"], "map" | "draft" | "actor">;

/** What the user asks of agents. It keeps the status up to date, and announces answers. */
export class Requests {
  readonly #link: MapLink;

  constructor(link: MapLink) {
    const { status, workspace } = link.stores;
    this.#link = link;
    link.live.on("requests", ({ requests, agents }) => {
      const before = status.getState().requests;
      const isNews = ({ id, answer }: AgentRequest) =>
        answer !== null && before.some((old) => old.id === id && old.answer === null);
      const { agent, answer } = requests.findLast(isNews) ?? {};
      status.setState({ requests, agents });
      if (agent && answer) workspace.setState({ notice: { actor: agent, text: answer } });
    });
  }

  /** Throws a `Refusal`. */
  async send(request: Sending): Promise<void> {
    const { api, live, queue, stores } = this.#link;
    // The last stroke may still be on its way into the draft.
    await queue.run(async () => {});
    const body = { ...request, map: live.name, draft: live.draft?.name, actor: this.#actor };
    const { id } = await dataOf(api.POST("/requests", { body }));
    const isHeard = stores.status.getState().agents.length > 0;
    stores.notify(isHeard ? `Sent as request ${id}.` : `Request ${id} will wait for an agent.`);
  }

  act(action: "cancel" | "reopen", { id }: AgentRequest): void {
    const { api, queue } = this.#link;
    void queue.run(() => dataOf(api.POST(`/requests/{id}/${action}`, { params: { path: { id } } })));
  }

  dismiss({ id }: AgentRequest): void {
    const { api, queue } = this.#link;
    void queue.run(() => dataOf(api.DELETE("/requests/{id}", { params: { path: { id } } })));
  }

  /** Takes back all that the agent did, or makes it again. Under later work, it asks first. */
  reverse(step: Step, request: AgentRequest): void {
    const { queue, stores } = this.#link;
    const [verb, done] = step === "undo" ? ["Undo", "Undid"] : ["Redo", "Redid"];
    const run = async (force: boolean) => {
      const { spared } = await this.#post(step, request, { force });
      stores.notify(`${done} request ${request.id}${spared ? ", but for what has been changed since" : ""}.`);
    };
    if (!queue.accepts()) return;
    void queue.run(async () => {
      const { spared } = await this.#post(step, request, { dryRun: true });
      if (!spared) return run(false);
      const answers = [
        { label: `${verb} there too`, destroys: true, run: () => queue.run(() => run(true)) },
        { label: "Keep later work", run: () => queue.run(() => run(false)) },
      ];
      const detail = `Some of what the agent worked on has been changed since: ${spared.text}.`;
      stores.workspace.setState({ question: { title: `${verb} under later work?`, detail, answers } });
    });
  }

  get #actor(): string {
    return this.#link.stores.settings.getState().actor;
  }

  #post(step: Step, { id }: AgentRequest, options: Schemas["UndoOfRequest"]) {
    const body = { ...options, actor: this.#actor };
    return dataOf(this.#link.api.POST(`/requests/{id}/${step}`, { params: { path: { id } }, body }));
  }
}
