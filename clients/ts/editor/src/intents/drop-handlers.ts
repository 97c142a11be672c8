import type { Api } from "@spawnite/client";
import type { OpenMap } from "../session/open-map.ts";
import type { Stores } from "../state/stores.ts";
import type { DropHandler } from "./drops.ts";
import type { Intents } from "./intents.ts";
import { modelDrops } from "./model-drops.ts";
import { isTextureSet } from "./texture-sets.ts";

export interface DropParts {
  api: Api;
  stores: Stores;
  intents: Intents;
  openMap(): OpenMap | undefined;
}

/** In the order that they are asked. The import form takes whatever is left. */
export function dropHandlers(parts: DropParts): DropHandler[] {
  return [
    modelDrops(parts.api, parts.stores, parts.intents),
    { takes: isTextureSet, take: (files) => parts.intents.textureSets.add(files) },
    { takes: () => true, take: (files) => parts.intents.transfers.offer(files) },
  ];
}
