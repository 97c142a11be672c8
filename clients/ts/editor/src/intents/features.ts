import type { Edit } from "@spawnite/client";
import { type MakeEdit, ON_BASE_MOVE } from "../session/make-edit.ts";
import { itemOf } from "../state/entries.ts";
import { isRing, pointsOf, type Reshape, reshaped, type Shape, withPoints } from "../state/features.ts";
import { namesOf, selectedShape } from "../state/selection.ts";
import type { Stores } from "../state/stores.ts";

type Named = Pick<Shape, "tool" | "name">;

/** Reshapes one feature, region or path. Each change is one undo step. */
export class Features {
  readonly #stores: Stores;
  readonly #edit: MakeEdit;
  /** A shape as the edits on their way will leave it, which the next change must start from. */
  #sent: Shape | undefined;

  constructor(stores: Stores, edit: MakeEdit) {
    this.#stores = stores;
    this.#edit = edit;
  }

  get selected(): Shape | undefined {
    const { status, workspace } = this.#stores;
    const shape = selectedShape(status.getState(), workspace.getState().selection);
    return shape && isSame(this.#sent, shape) ? this.#sent : shape;
  }

  /** The index of the selected shape's selected point. */
  get point(): number | undefined {
    const { selection } = this.#stores.workspace.getState();
    return selection && "point" in selection ? selection.point : undefined;
  }

  select(shape: Named, point?: number): void {
    this.#stores.workspace.setState({ selection: { ...itemOf(shape), point } });
  }

  async reshape(shape: Named, reshape: Reshape): Promise<void> {
    const { selected } = this;
    const sent = selected && isSame(selected, shape) ? reshaped(selected, reshape) : undefined;
    this.#sent = sent;
    await this.#edit(reshapeEdit(shape, reshape));
    if (this.#sent === sent) this.#sent = undefined;
  }

  /** Removes the selected point. The one before it is then selected, so that a second Delete does not take the whole feature. */
  removePoint(): void {
    const [feature, index] = [this.selected, this.point];
    if (!feature || index === undefined) return;
    const { tool, rect, polygon } = feature;
    const [all, ring] = [pointsOf(feature), isRing(feature)];
    const distinct = ring ? all.slice(0, -1) : all;
    const least = polygon || ring ? 3 : 2;
    if (index >= all.length) return;
    if (rect || distinct.length <= least) {
      this.#stores.refuse(`This ${tool} needs its ${least} points: press Remove to take away all of it.`);
      return;
    }
    const kept = distinct.toSpliced(index % distinct.length, 1);
    void this.reshape(feature, { set: withPoints(feature, ring ? [...kept, ...kept.slice(0, 1)] : kept) });
    this.select(feature, Math.max(index - 1, 0));
  }

  /** Its points are all replaced, so none stays selected. */
  planAgain(shape: Named): void {
    this.select(shape);
    void this.reshape(shape, { set: { plan: true } });
  }

  /** Takes a feature past the next of its tool, above or below. */
  reorder({ name, tool }: Named, by: 1 | -1): void {
    void this.#edit(() => {
      const { features } = this.#stores.status.getState();
      const places = features.flatMap((it, at) => (it.tool === tool ? at : []));
      const own = features.findIndex((it) => it.name === name);
      return { tool: "feature", name, order: (places[places.indexOf(own) + by] ?? own) + 1 };
    });
  }

  bake(name: string): void {
    void this.#edit({ tool: "feature", name, bake: true });
  }

  remove(shape: Named): void {
    const { is, name } = itemOf(shape);
    void this.#edit(
      is === "feature" ? { tool: is, name, remove: true } : { tool: is, name, remove: true, ...ON_BASE_MOVE },
    );
  }
}

const isSame = (one: Named | undefined, other: Named) => one?.name === other.name && one.tool === other.tool;

/** A region and a path have their own names for a feature's parameters. */
export function reshapeEdit({ tool, name }: Named, reshape: Reshape): Edit {
  if (tool !== "region" && tool !== "path") return { tool: "feature", name, ...reshape };
  if (reshape.move)
    return { tool: "transform", ...namesOf([{ is: tool, name }]), move: reshape.move, ...ON_BASE_MOVE };
  const { along, width, material, ...same } = reshape.set ?? {};
  const own =
    tool === "path" ? { points: along, halfWidth: width && width / 2, surface: material } : { material };
  return { tool, name, set: { ...same, ...own }, ...ON_BASE_MOVE };
}

/** Takes a lake or a river away. A lake and a baked river leave their bed. */
export function drainEdit({ status }: Stores, name: string): Edit {
  const isFeature = status.getState().features.some((it) => it.name === name && it.tool === "river");
  return isFeature ? { tool: "feature", name, remove: true } : { tool: "lake", name, clear: true };
}
