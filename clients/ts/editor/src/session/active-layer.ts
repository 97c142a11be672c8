import type { Stores } from "../state/stores.ts";

const PLACES = ["at", "along", "rect", "polygon", "region", "all", "beside"];
/** What these change belongs to the whole map. */
const UNLAYERED = ["lake", "scatter", "holes", "paste"];

/** An edit that has a place, aimed at the active layer unless it names its own. */
export function onActiveLayer<Request extends { tool: string; layer?: string }>(
  edit: Request,
  { status, workspace }: Stores,
): Request {
  const hasPlace = !UNLAYERED.includes(edit.tool) && PLACES.some((place) => place in edit);
  if (!hasPlace || edit.layer !== undefined) return edit;
  const { activeLayer } = workspace.getState();
  const layer = status.getState().layers.find(({ id }) => id === activeLayer);
  return { ...edit, layer: layer?.name ?? "bottom" };
}
