import type { GameModel } from "@spawnite/client";
import { Group, Mesh, type Object3D } from "three";
import type { PartContext } from "../frame/part.ts";
import { loadGameModel } from "./game/load.ts";
import { InstancedMaterials } from "./instances/materials.ts";
import { type Appearance, Model } from "./model.ts";
import { NATURE } from "./nature/kinds.ts";
import { placeholder, SHAPES } from "./shapes.ts";

/** One of the game's models, or a shape or a kind of scatter. */
export type ModelRef = { readonly model: string } | { readonly kind: string };

const BUILT_IN: ReadonlyMap<string, () => Appearance> = new Map(Object.entries({ ...NATURE, ...SHAPES }));

/** Every model that scatter and props draw. Each is built or loaded once, when first asked for. */
export class Models {
  readonly materials: InstancedMaterials;
  /** Counts the models that have finished loading. */
  arrivals = 0;
  readonly #context: PartContext;
  readonly #kinds = new Map<string, Model>();
  readonly #gameModels = new Map<string, Model>();
  readonly #loads = new Map<Model, Promise<void>>();
  #listing: Promise<readonly GameModel[]> | undefined;
  #disposed = false;

  constructor(context: PartContext) {
    this.#context = context;
    this.materials = new InstancedMaterials(context.frame);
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
    await this.#loads.get(model);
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
    for (const model of [...this.#kinds.values(), ...this.#gameModels.values()]) model.dispose();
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
    if (known) return known;
    const model = new Model();
    const load = this.#load(name).then((look) => {
      model.setAppearance(look);
      this.arrivals++;
      if (this.#disposed) model.dispose();
    });
    this.#gameModels.set(name, model);
    this.#loads.set(model, load);
    this.#context.waitFor(load);
    return model;
  }

  async #load(name: string): Promise<Appearance> {
    const { files } = this.#context;
    const complain = (problem: string) => {
      if (!this.#disposed) this.#context.report(`The model "${name}" ${problem}.`);
    };
    try {
      if (!files) throw new Error("the ground was given no files, so pass it the option `files`");
      const path = (await this.list()).find((model) => model.name === name)?.path;
      if (!path) throw new Error("the game has none of that name, so add it to src/models.json and reload");
      return await loadGameModel(files, path, complain);
    } catch (error) {
      complain(`is drawn as a placeholder: ${error instanceof Error ? error.message : error}`);
      return placeholder();
    }
  }
}
