import type { Api, LiveMap } from "@spawnite/client";
import type { Stores } from "../state/stores.ts";
import type { WorkQueue } from "./work-queue.ts";

/** The connections to one open map, and the stores that show it. */
export interface MapLink {
  api: Api;
  live: LiveMap;
  queue: WorkQueue;
  stores: Stores;
}
