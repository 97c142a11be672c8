import type { Stores } from "./stores.ts";

/** Whether regions, paths, routes and views are drawn. They give way to the tools that work the ground. */
export function showsOutlines({ settings, hand }: Stores): boolean {
  const { tool, category } = hand.getState();
  return settings.getState().outlines && (!tool || category === "objects");
}
