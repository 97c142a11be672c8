import type { Card } from "../state/hand.ts";
import type { Hint, Tool } from "../toolkit/tool.ts";
import { ALT, FLIP, shortcut } from "./wording.ts";

export const SIZE_HINT: Hint = ["Size", "[", "]"];
export const STRENGTH_HINT: Hint = ["Strength", "-", "="];
export const COURSE_HINTS: Hint[] = [
  ["Add a point", "Click"],
  ["Move it", "Drag"],
  ["Remove it", "Del"],
  ["Apply", "Enter"],
];
export const AREA_HINTS: Hint[] = [
  ["A rectangle or a circle", "Drag"],
  ["A polygon’s corner", "Click"],
  ["Apply", "Enter"],
];
const PUT_DOWN: Hint = ["Put down", "Esc"];

/** What the pointer and the keys do with what is in hand. `toolCount` is that of the current category. */
export function hintsFor(tool: Tool | undefined, card: Card | undefined, toolCount: number): Hint[] {
  if (tool) return [...tool.hints, ["Move", "Space", "Drag"], ["Turn", "Right drag"], PUT_DOWN];
  const camera: Hint[] = [
    ["Move", "Drag"],
    ["Turn", "Right drag"],
    ["Zoom", "Scroll"],
  ];
  if (card) return [["Place", "Click"], ...camera, PUT_DOWN];
  return [
    ["Pick up a tool", `1–${toolCount}`],
    ["Category", "C"],
    ["Select", "Click"],
    ["Box", "Shift", "Drag"],
    ...camera,
    ["Menu", "Right click"],
  ];
}

export const FEATURE_HINTS: Hint[] = [
  ["Move a handle", "Drag"],
  ["Next handle", "N"],
  ["Take it, drop it", "Enter"],
  ["Remove", "Del"],
  ["Deselect", "Esc"],
];

export const SELECTION_HINTS: Hint[] = [
  ["Move", "Drag"],
  ["Move, turn, scale", "T"],
  ["Copy", ALT, "Drag"],
  ["Snap", FLIP],
  ["Add", "Shift", "Click"],
  ["Group", shortcut("G")],
  ["Deselect", "Esc"],
];

export const PLAY_HINTS: Hint[] = [
  ["Walk", "W", "A", "S", "D"],
  ["Run", "Shift"],
  ["Jump", "Space"],
  ["Look", "Drag"],
  ["Zoom", "Scroll"],
  ["Back to the editor", "Esc"],
];
