import type { MakeEdit } from "../session/make-edit.ts";
import { rounded } from "../state/numbers.ts";
import type { SavedView } from "../state/status.ts";
import type { Entities } from "./entities.ts";

type Pose = Omit<SavedView, "name">;

/** Saves the camera's places in the map. */
export class Views {
  readonly #edit: MakeEdit;
  readonly #entities: Entities;

  constructor(edit: MakeEdit, entities: Entities) {
    this.#edit = edit;
    this.#entities = entities;
  }

  /** With no name it is a new view, which is then selected. */
  async save({ eye, target, fov }: Pose, name?: string): Promise<void> {
    const tidy = (point: number[]) => point.map((metres) => rounded(metres, 2));
    const set = { eye: tidy(eye), target: tidy(target), fov: fov && rounded(fov, 2) };
    const made = (await this.#edit({ tool: "view", name, set }))?.names?.[0];
    if (made !== undefined && name === undefined) this.#entities.select({ is: "view", name: made });
  }

  change(name: string, set: Partial<Pose>): void {
    void this.#edit({ tool: "view", name, set });
  }
}
