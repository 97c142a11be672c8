import type { Requirement } from "@spawnite/client";
import type { MakeEdit } from "../session/make-edit.ts";
import { replacing } from "../state/merge-patch.ts";
import { type FieldPath, nameFor, withValue } from "../state/requirement-fields.ts";
import type { Stores } from "../state/stores.ts";
import type { Hand } from "./hand.ts";

/** Chooses, adds and changes the map's requirements, an undo step at a time. */
export class Requirements {
  readonly #stores: Stores;
  readonly #edit: MakeEdit;
  readonly #hand: Hand;

  constructor(stores: Stores, edit: MakeEdit, hand: Hand) {
    this.#stores = stores;
    this.#edit = edit;
    this.#hand = hand;
  }

  choose(name: string | undefined): void {
    this.#open();
    this.#stores.workspace.setState({ chosenRequirement: name });
  }

  /** Shows a new one to be filled in, or with none drops that. */
  propose(newRequirement: Requirement | undefined): void {
    this.#open();
    this.#stores.workspace.setState({ newRequirement, chosenRequirement: undefined });
  }

  /** Gives its name, unless it is refused. */
  async add(requirement: Requirement): Promise<string | undefined> {
    const { status, workspace } = this.#stores;
    const edit = () => ({
      tool: "requirement" as const,
      name: nameFor(requirement, status.getState().requirements),
      set: requirement,
    });
    const name = (await this.#edit(edit))?.names?.[0];
    if (name !== undefined) workspace.setState({ newRequirement: undefined, chosenRequirement: name });
    return name;
  }

  /** The rest of it is read at its turn, so that two quick changes both count. */
  async change(name: string, path: FieldPath, value: unknown): Promise<void> {
    await this.#edit(() => {
      const now = this.#stores.status.getState().requirements.get(name) ?? {};
      return { tool: "requirement", name, set: replacing(now, withValue(now, path, value)) as Requirement };
    });
  }

  async rename(name: string, newName: string): Promise<void> {
    const { workspace } = this.#stores;
    const answer = await this.#edit({ tool: "requirement", name, newName });
    if (answer && workspace.getState().chosenRequirement === name)
      workspace.setState({ chosenRequirement: newName });
  }

  async remove(name: string): Promise<void> {
    await this.#edit({ tool: "requirement", name, remove: true });
  }

  /** A phone's sheet shows the selection in place of any panel. */
  #open(): void {
    this.#hand.openPanel("checks");
    this.#stores.workspace.setState({ selection: undefined });
  }
}
