import { createStore } from "zustand/vanilla";

export const CATEGORIES = ["sculpt", "paint", "shape", "objects"] as const;
export type Category = (typeof CATEGORIES)[number];

/** Something of Assets that a click places. */
export interface Card {
  group: "model" | "scatter" | "shape";
  name: string;
  /** Of its footprint, in metres. A shape's is a square. */
  radius: number;
}

/** What can be done to one spot of the ground. */
export type SpotAction =
  "sendToAgent" | "pickMaterial" | "remove" | "pickHeight" | "setSea" | "reset" | "copyPosition" | "paste";

/** What the user holds. A tool and a card are never held together. */
export interface HandState {
  /** The category whose tools the digit keys pick up. */
  category: Category;
  /** The tool's name. */
  tool: string | undefined;
  card: Card | undefined;
  /** The action of the next tap, on a screen that has no right click. */
  tapAction: SpotAction | undefined;
}

export const EMPTY_HAND = { tool: undefined, card: undefined, tapAction: undefined };

export function createHandStore() {
  return createStore<HandState>(() => ({ ...EMPTY_HAND, category: "sculpt" }));
}
