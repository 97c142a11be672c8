import type { Schemas } from "@spawnite/client";
import type { OpenMap } from "../session/open-map.ts";
import type { Layer } from "../state/status.ts";
import type { Stores } from "../state/stores.ts";

export type LayerChange = Pick<
  Schemas["LayerEdit"],
  "action" | "newName" | "order" | "heightAlpha" | "paintAlpha"
>;

/** Picks the layer that the tools write, and changes the stack, an undo step at a time. */
export class Layers {
  readonly #stores: Stores;
  readonly #openMap: () => OpenMap | undefined;

  constructor(stores: Stores, openMap: () => OpenMap | undefined) {
    this.#stores = stores;
    this.#openMap = openMap;
    stores.status.subscribe((now, before) => {
      if (now.layers !== before.layers && now.layers.length > 0) this.#followStack();
    });
  }

  pick(layer: Layer | undefined): void {
    if (!layer) return;
    this.#stores.workspace.setState(({ chosenLayers }) => ({
      activeLayer: layer.id,
      chosenLayers: [layer.id, ...chosenLayers.filter((id) => id !== layer.id)],
    }));
  }

  /** On top, and active. */
  async add(): Promise<void> {
    this.#stores.workspace.setState(({ folded }) => ({ folded: folded.filter((id) => id !== "layers") }));
    await this.#make(() => ({ tool: "layer", action: "add" }));
  }

  async change(layer: Layer, change: LayerChange): Promise<void> {
    const beneath = this.#stores.status.getState().layers[layer.order - 1];
    const wasActive = this.#stores.workspace.getState().activeLayer === layer.id;
    // The tools follow its contents down, and come back up if that is undone.
    if (wasActive && change.action === "collapse") for (const it of [beneath, layer]) this.pick(it);
    await this.#make(() => ({ tool: "layer", name: this.#nameNow(layer), ...change }));
  }

  /** When the active layer goes, the tools go back to the one chosen before it. They return if it does. */
  #followStack(): void {
    const { layers } = this.#stores.status.getState();
    const { activeLayer, chosenLayers } = this.#stores.workspace.getState();
    const layer = [...chosenLayers, null]
      .map((chosen) => layers.find(({ id }) => id === chosen))
      .find(Boolean);
    if (!layer || layer.id === activeLayer) return;
    this.#stores.workspace.setState({ activeLayer: layer.id });
    this.#stores.notify(`The tools now write “${layer.name}”.`);
  }

  /** A rename may have landed since the change was asked for. */
  #nameNow({ id, name }: Layer): string {
    return this.#stores.status.getState().layers.find((layer) => layer.id === id)?.name ?? name;
  }

  async #make(edit: () => Schemas["LayerEdit"]): Promise<void> {
    const made = (await this.#openMap()?.drafting.edit(edit))?.names?.[0];
    this.pick(this.#stores.status.getState().layers.find(({ name }) => name === made));
  }
}
