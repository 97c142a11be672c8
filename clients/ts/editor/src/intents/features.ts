import type { Edit, FittedFeature } from "@spawnite/client";
import type { MakeEdit } from "../session/make-edit.ts";
import { isRing, pointsOf, type Reshape, reshaped, selectedFeature, withPoints } from "../state/features.ts";
import type { Stores } from "../state/stores.ts";

/** Selects and changes the roads, rivers, pads and stamps that stay editable. Each change is one undo step. */
export class Features {
  readonly #stores: Stores;
  readonly #edit: MakeEdit;
  /** A feature as the edits on their way will leave it, which the next change must start from. */
  #sent: FittedFeature | undefined;

  constructor(stores: Stores, edit: MakeEdit) {
    this.#stores = stores;
    this.#edit = edit;
  }

  get selected(): FittedFeature | undefined {
    const { status, workspace } = this.#stores;
    const feature = selectedFeature(status.getState().features, workspace.getState().selection);
    return feature && this.#sent?.name === feature.name ? this.#sent : feature;
  }

  /** The index of the selected feature's selected point. */
  get point(): number | undefined {
    const { selection } = this.#stores.workspace.getState();
    return selection?.is === "feature" ? selection.point : undefined;
  }

  select(name: string, point?: number): void {
    this.#stores.workspace.setState({ selection: { is: "feature", name, point } });
  }

  async reshape(name: string, reshape: Reshape): Promise<void> {
    const { selected } = this;
    const sent = selected?.name === name ? reshaped(selected, reshape) : undefined;
    this.#sent = sent;
    await this.#edit(reshapeEdit(name, reshape));
    if (this.#sent === sent) this.#sent = undefined;
  }

  /** Removes the selected point. The one before it is then selected, so that a second Delete does not take the whole feature. */
  removePoint(): void {
    const [feature, index] = [this.selected, this.point];
    if (!feature || index === undefined) return;
    const { name, tool, rect, polygon } = feature;
    const [all, ring] = [pointsOf(feature), isRing(feature)];
    const distinct = ring ? all.slice(0, -1) : all;
    const least = polygon || ring ? 3 : 2;
    if (index >= all.length) return;
    if (rect || distinct.length <= least) {
      this.#stores.refuse(`This ${tool} needs its ${least} points: press Remove to take away all of it.`);
      return;
    }
    const kept = distinct.toSpliced(index % distinct.length, 1);
    void this.reshape(name, { set: withPoints(feature, ring ? [...kept, ...kept.slice(0, 1)] : kept) });
    this.select(name, Math.max(index - 1, 0));
  }

  async rename(name: string, newName: string): Promise<void> {
    const answer = await this.#edit({ tool: "feature", name, newName });
    const { selection } = this.#stores.workspace.getState();
    if (answer && selection?.is === "feature" && selection.name === name) this.select(newName);
  }

  /** Its points are all replaced, so none stays selected. */
  planAgain(name: string): void {
    this.select(name);
    void this.reshape(name, { set: { plan: true } });
  }

  bake(name: string): void {
    void this.#edit({ tool: "feature", name, bake: true });
  }

  remove(name: string): void {
    void this.#edit({ tool: "feature", name, remove: true });
  }
}

export function reshapeEdit(name: string, reshape: Reshape): Edit {
  return { tool: "feature", name, ...reshape };
}

/** Takes a lake or a river away. A lake and a baked river leave their bed. */
export function drainEdit({ status }: Stores, name: string): Edit {
  const isFeature = status.getState().features.some((it) => it.name === name && it.tool === "river");
  return isFeature ? { tool: "feature", name, remove: true } : { tool: "lake", name, clear: true };
}
