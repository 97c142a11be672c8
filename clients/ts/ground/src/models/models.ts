import type { GameModel } from "@spawnite/client";
import { EventDispatcher, Group, Mesh, type Object3D } from "three";
import type { PartContext } from "../frame/part.ts";
import { BUILT } from "./built/kinds.ts";
import { loadGameModel } from "./game/load.ts";
import { InstancedMaterials } from "./instances/materials.ts";
import { type Appearance, disposeOf, Model } from "./model.ts";
import { NATURE } from "./nature/kinds.ts";
import { placeholder, SHAPES } from "./shapes.ts";

/** One of the game's models, or a shape or a kind of scatter. */
export type ModelRef = { readonly model: string } | { readonly kind: string };

const BUILT_IN: ReadonlyMap<string, () => Appearance> = new Map(
  Object.entries({ ...NATURE, ...SHAPES, ...BUILT }),
);

/** One of the game's models, as it was last listed. */
interface Held {
  readonly model: Model;
  /** Settles once the model shows the newest listing that has been asked for. */
  loading: Promise<void>;
  /** Differs whenever the file, or what is said of it, does. */
  listing?: string;
  /** What was last reported of it. */
  problem?: string;
}

export interface ModelsEvents {
  /** A model has changed, so the problem that had this message is no longer so. */
  mended: { message: string };
}

/** Every model that scatter and props draw. Each is built or loaded when first asked for, and again if it changes. */
export class Models extends EventDispatcher<ModelsEvents> {
  readonly materials: InstancedMaterials;
  /** Counts the models that have finished loading. */
  arrivals = 0;
  readonly #context: PartContext;
  readonly #kinds = new Map<string, Model>();
  readonly #gameModels = new Map<string, Held>();
  readonly #stopFollowing: () => void;
  #listing: Promise<readonly GameModel[]> | undefined;
  #disposed = false;

  constructor(context: PartContext) {
    super();
    this.#context = context;
    this.materials = new InstancedMaterials(context.frame);
    let { modelsVersion } = context.store;
    this.#stopFollowing = context.store.on("change", () => {
      if (context.store.modelsVersion === modelsVersion) return;
      ({ modelsVersion } = context.store);
      for (const [name, held] of this.#gameModels) this.#refresh(name, held);
    });
  }

  /** The game's models as they are now. */
  list(): Promise<readonly GameModel[]> {
    this.#listing ??= Promise.resolve(this.#context.files?.models() ?? []).finally(() => {
      this.#listing = undefined;
    });
    return this.#listing;
  }

  /** An ordinary object, as for a thumbnail. Do not dispose of its geometries or materials: they are shared. */
  async objectOf(thing: ModelRef): Promise<Object3D> {
    const model = this.of(thing);
    await [...this.#gameModels.values()].find((held) => held.model === model)?.loading;
    const object = new Group();
    for (const { geometry, material } of model.look?.plain ?? []) object.add(new Mesh(geometry, material));
    return object;
  }

  of(thing: ModelRef): Model {
    if ("model" in thing) return this.#gameModel(thing.model);
    const own = this.#context.store.scatter.kinds.find(({ name }) => name === thing.kind)?.model;
    return own ? this.#gameModel(own) : this.#kind(thing.kind);
  }

  dispose(): void {
    this.#disposed = true;
    this.#stopFollowing();
    for (const model of this.#kinds.values()) model.dispose();
    for (const { model } of this.#gameModels.values()) model.dispose();
    this.materials.dispose();
  }

  #kind(name: string): Model {
    const known = this.#kinds.get(name);
    if (known) return known;
    const build = BUILT_IN.get(name);
    const problem = `"${name}" is no shape or kind of scatter: add it to the map's scatter.kinds.`;
    // Later, since nobody listens yet while the ground is being made.
    if (!build) queueMicrotask(() => this.#context.report(problem));
    const model = new Model((build ?? placeholder)());
    this.#kinds.set(name, model);
    return model;
  }

  #gameModel(name: string): Model {
    const known = this.#gameModels.get(name);
    if (known) return known.model;
    const held = { model: new Model(), loading: Promise.resolve() };
    this.#gameModels.set(name, held);
    this.#refresh(name, held);
    return held.model;
  }

  #refresh(name: string, held: Held): void {
    held.loading = held.loading.then(async () => {
      const [look, old] = [await this.#loadIfChanged(name, held), held.model.look];
      if (!look) return;
      if (this.#disposed) return disposeOf(look);
      held.model.setAppearance(look);
      this.arrivals++;
      if (!old) return;
      this.materials.release(old);
      disposeOf(old);
    });
    this.#context.waitFor(held.loading);
  }

  async #loadIfChanged(name: string, held: Held): Promise<Appearance | undefined> {
    const { files } = this.#context;
    const complain = (problem: string) => {
      held.problem = `The model "${name}" ${problem}.`;
      if (!this.#disposed) this.#context.report(held.problem);
    };
    const listed = await files?.models(name).then(
      (models) => models.find((model) => model.name === name),
      (error: unknown) => new Error(messageOf(error)),
    );
    const listing = listed instanceof Error ? listed.message : JSON.stringify(listed ?? null);
    // What is drawn stays while the list cannot be had.
    if (listing === held.listing || (listed instanceof Error && held.model.look)) return undefined;
    if (held.problem) this.dispatchEvent({ type: "mended", message: held.problem });
    [held.listing, held.problem] = [listing, undefined];
    try {
      if (!files) throw new Error("the ground was given no files, so pass it the option `files`");
      if (listed instanceof Error) throw listed;
      if (!listed)
        throw new Error("the game has none of that name, so add it, or list it in src/models.json");
      return await loadGameModel(files, listed, complain);
    } catch (error) {
      complain(`is drawn as a placeholder: ${messageOf(error)}`);
      return placeholder();
    }
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
