import type { Brush } from "../../state/brush.ts";
import { TOOLS_OF, type Tool } from "../../state/tools.ts";
import { ALT, FLIP } from "../wording.ts";

/** What something does, and the keys or the motions that do it. */
export type Hint = [does: string, ...keys: string[]];

const SIZE: Hint = ["Size", "[", "]"];
const STRENGTH: Hint = ["Strength", "-", "="];
const COURSE: Hint[] = [
  ["Add a point", "Click"],
  ["Move it", "Drag"],
  ["Remove it", "Del"],
  ["Apply", "Enter"],
];
const PUT_DOWN: Hint = ["Put down", "Esc"];
const PICK_MATERIAL: Hint = ["Pick material", ALT, "Click"];

const BY_TOOL: Record<Tool, Hint[]> = {
  sculpt: [["Sculpt", "Drag"], ["Flip", FLIP], ["Smooth", "Shift"], SIZE],
  smooth: [["Smooth", "Drag"], SIZE, STRENGTH],
  flatten: [["Flatten", "Drag"], ["Pick height", ALT, "Click"], ["Smooth", "Shift"], SIZE],
  ramp: [["From end to end", "Drag"], SIZE],
  erode: [["Erode", "Hold"], SIZE, STRENGTH],
  hydro: [["Rain", "Hold"], SIZE, STRENGTH],
  noise: [["Roughen", "Drag"], SIZE, STRENGTH],
  holes: [["Cut", "Drag"], ["Restore", FLIP], SIZE],
  paint: [["Paint", "Drag"], PICK_MATERIAL, SIZE],
  fill: [
    ["Fill a rectangle", "Drag"],
    ["Pick", ALT, "Click"],
  ],
  scatter: [["Scatter", "Drag"], SIZE, STRENGTH],
  terrace: [["Terrace", "Drag"], SIZE, STRENGTH],
  stamp: [["Stamp", "Click"], ["Turn it", "R"], SIZE],
  copy: [["Mark, then lay", "Click"], ["Turn it", "R"], SIZE],
  road: COURSE,
  river: COURSE,
  lake: [
    ["Fill a hollow", "Click"],
    ["Pick level", ALT, "Click"],
  ],
};

/** What the pointer and the keys do with what is in hand. */
export function hintsFor({ tool, card, category }: Pick<Brush, "tool" | "card" | "category">): Hint[] {
  if (tool) return [...BY_TOOL[tool], ["Move", "Space", "Drag"], ["Turn", "Right drag"], PUT_DOWN];
  const camera: Hint[] = [
    ["Move", "Drag"],
    ["Turn", "Right drag"],
    ["Zoom", "Scroll"],
  ];
  if (card) return [["Place", "Click"], ...camera, PUT_DOWN];
  return [
    ["Pick up a tool", `1–${TOOLS_OF[category].length}`],
    ["Category", "C"],
    ["Select", "Click"],
    ...camera,
    ["Menu", "Right click"],
  ];
}

export const PLAY_HINTS: Hint[] = [
  ["Walk", "W", "A", "S", "D"],
  ["Run", "Shift"],
  ["Jump", "Space"],
  ["Look", "Drag"],
  ["Zoom", "Scroll"],
  ["Back to the editor", "Esc"],
];
