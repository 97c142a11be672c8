import type { Api } from "@spawnite/client";
import { dataOf } from "../session/replies.ts";
import type { Stores } from "../state/stores.ts";
import { type DropHandler, pathOf } from "./drops.ts";
import type { Hand } from "./hand.ts";

export const MODEL_EXTENSIONS = ".glb,.gltf,.bin,.png,.jpg,.jpeg,.webp,.avif,.ktx2";
const MODEL = /\.(glb|gltf)$/i;
const SIDE_FILE = /\.(bin|glbin|glbuf|png|jpe?g|webp|avif|ktx2)$/i;
const OTHER_MODEL = /\.(fbx|obj|blend|dae|stl|usdz?)$/i;

/** Adds dropped models to the game, and shows them in Assets. */
export function modelDrops(api: Api, stores: Stores, hand: Hand): DropHandler {
  return {
    takes: (files) =>
      files.some(({ name }) => MODEL.test(name)) ||
      // A texture set may come with a .blend of itself.
      (files.length > 0 && files.every(({ name }) => OTHER_MODEL.test(name))),
    async take(files) {
      if (!files.some(({ name }) => MODEL.test(name)))
        throw new Error(`${files[0]?.name} is no glTF. Export it as a .glb, and drop that.`);
      const form = new FormData();
      for (const file of files.filter(({ name }) => MODEL.test(name) || SIDE_FILE.test(name)))
        form.append("file", file, pathOf(file));
      // The typed body cannot say that it is a form.
      const { text } = await dataOf(api.POST("/models", { body: form as never }));
      hand.openPanel("assets");
      stores.notify(text);
    },
  };
}
