import type { Step } from "../session/open-map.ts";
import { type BrushStore, resized, type Tool } from "../state/brush.ts";
import type { BrushGesture } from "./brush-gesture.ts";

/** In the order of their keys: 1, 2, 3. */
export const TOOLS: readonly Tool[] = ["sculpt", "smooth", "flatten"];

export interface KeyTargets {
  brush: BrushStore;
  painter: BrushGesture;
  frameMap(): void;
}

/** Ctrl or ⌘ with Z undoes, and with Shift too it redoes. */
export function stepOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): Step | undefined {
  // A layout with no Latin letters has its Z where the US one does.
  const isZ = /^[ -~]$/.test(key) ? key.toLowerCase() === "z" : code === "KeyZ";
  if (!isZ || altKey || !(ctrlKey || metaKey)) return undefined;
  return shiftKey ? "redo" : "undo";
}

/** Does what a key is for, and says whether it is for anything. */
export function pressKey(key: string, { brush, painter, frameMap }: KeyTargets): boolean {
  const tool = TOOLS[Number(key) - 1];
  const { radius } = brush.getState();
  if (tool) brush.setState({ tool });
  else if (key === "[" || key === "{") brush.setState({ radius: resized(radius, -1) });
  else if (key === "]" || key === "}") brush.setState({ radius: resized(radius, 1) });
  else if (key === "Escape" && painter.drag) painter.cancel();
  else if (key === "Escape") brush.setState({ tool: undefined });
  else if (key.toLowerCase() === "f") frameMap();
  else return false;
  return true;
}
