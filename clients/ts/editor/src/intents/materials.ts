import type { Material } from "@spawnite/client";
import { shallow } from "zustand/vanilla/shallow";
import type { MakeEdit } from "../session/make-edit.ts";
import type { Stores } from "../state/stores.ts";
import type { Hand } from "./hand.ts";

export type Refinement = Partial<
  Pick<
    Material,
    "tint" | "tintAmount" | "tile" | "bumps" | "wet" | "rotate" | "hexTiling" | "normalConvention"
  >
>;

/** Refines and duplicates the map's materials. */
export class Materials {
  readonly #stores: Stores;
  readonly #edit: MakeEdit;
  readonly #hand: Hand;

  constructor(stores: Stores, edit: MakeEdit, hand: Hand) {
    this.#stores = stores;
    this.#edit = edit;
    this.#hand = hand;
    stores.status.subscribe((now, before) => {
      if (now.ready && now.materials !== before.materials) this.#keepChoice(before.materials);
    });
  }

  named(name: string | undefined): Material | undefined {
    return this.#stores.status.getState().materials.find((material) => material.name === name);
  }

  /** Shows values on the ground while their slider moves. */
  preview(material: Material, values: Refinement): void {
    this.#stores.workspace.setState({ draggedMaterial: { ...material, ...values } });
  }

  async refine(material: Material, values: Refinement): Promise<void> {
    const { workspace } = this.#stores;
    const shown = { ...material, ...values };
    workspace.setState({ draggedMaterial: shown });
    // A drag may end where it began.
    const differs = !shallow(shown, this.named(material.name));
    if (differs) await this.#edit({ tool: "material", name: material.name, ...values });
    // Another drag may have begun meanwhile.
    if (workspace.getState().draggedMaterial === shown) workspace.setState({ draggedMaterial: undefined });
  }

  async duplicate(name: string): Promise<void> {
    const copy = (await this.#edit({ tool: "material", name, duplicate: true }))?.names?.[0];
    if (copy) this.#hand.holdMaterial(copy);
  }

  /** When the chosen material goes, as by undoing a Duplicate, chooses the one that it was made from. */
  #keepChoice(before: readonly Material[]): void {
    const { brush } = this.#stores;
    const { material } = brush.getState();
    if (!material || this.named(material)) return;
    const source = before.find(({ name }) => name === material)?.from;
    brush.setState({ material: this.named(source ?? undefined)?.name });
  }
}
