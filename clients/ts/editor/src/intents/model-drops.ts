import type { Api } from "@spawnite/client";
import { dataOf } from "../session/replies.ts";
import { ask } from "../state/questions.ts";
import type { Stores } from "../state/stores.ts";
import { type DropHandler, pathOf } from "./drops.ts";
import type { Intents } from "./intents.ts";
import { isTextureSet } from "./texture-sets.ts";
import { isZip, namesIn, unzipped } from "./zips.ts";

export const MODEL_EXTENSIONS = ".glb,.gltf,.zip,.bin,.png,.jpg,.jpeg,.webp,.avif,.ktx2";
const MODEL = /\.(glb|gltf)$/i;
const SIDE_FILE = /\.(bin|glbin|glbuf|png|jpe?g|webp|avif|ktx2)$/i;
const OTHER_MODEL = /\.(fbx|obj|blend|dae|stl|usdz?)$/i;
/** Poly Haven packs a texture with a glTF that shows it off, just as it packs a model. */
const POLY_HAVEN_COLOUR = /_(diff|diffuse|col|albedo)(_\d+)?_\d+k\.\w+$/i;

/** Adds dropped models to the game, and shows them in Assets. */
export function modelDrops(api: Api, stores: Stores, { hand, textureSets }: Intents): DropHandler {
  const add = async (files: File[]) => {
    const isWanted = (name: string) => MODEL.test(name) || SIDE_FILE.test(name);
    const form = new FormData();
    for (const file of files) {
      if (isZip(file)) for (const [path, it] of await unzipped(file, isWanted)) form.append("file", it, path);
      else if (isWanted(file.name)) form.append("file", file, pathOf(file));
    }
    // The typed body cannot say that it is a form.
    const { text } = await dataOf(api.POST("/models", { body: form as never }));
    hand.openPanel("assets");
    stores.notify(text);
  };
  return {
    takes: async (files) =>
      (await namesIn(files)).some((name) => MODEL.test(name)) ||
      // A texture set may come with a .blend of itself.
      (files.length > 0 && files.every(({ name }) => OTHER_MODEL.test(name))),
    async take(files) {
      const names = await namesIn(files);
      const model = names.find((name) => MODEL.test(name));
      if (!model) throw new Error(`${files[0]?.name} is no glTF. Export it as a .glb, and drop that.`);
      const isInDoubt = names.some((name) => POLY_HAVEN_COLOUR.test(name)) && (await isTextureSet(files));
      if (!isInDoubt) return add(files);
      const answer = await ask(stores.workspace, {
        title: "A material or a model?",
        detail: `${model} comes with a texture set. A material paints the ground, and a model is placed on it.`,
        labels: ["Make a material", "Add the model"],
      });
      if (answer) await (answer === "Add the model" ? add(files) : textureSets.add(files));
    },
  };
}
