import type { Schemas, Spot } from "@spawnite/client";
import { type Range, within } from "./numbers.ts";
import { aFlag, aName, aNumberIn, createRememberedStore, oneOf, someOf } from "./remembered.ts";
import { FRESH_SETTINGS, KEPT_SETTINGS, type ToolSettings } from "./tool-settings.ts";
import { type Category, type Size, type Tool, type Traits, traitsOf } from "./tools.ts";

export type Family = Schemas["Family"];
export const FAMILIES: readonly Family[] = ["tree", "bush", "rock", "tuft"];
export const GROWTHS = ["more", "thin", "erase"] as const;

export const RADIUS: Range = { min: 0.1, max: 30, step: 0.1 };
export const STRENGTH: Range = { min: 0.1, max: 1, step: 0.01 };
/** The outer share of the radius over which the brush eases out. */
export const FALLOFF: Range = { min: 0, max: 1, step: 0.01 };
export const SHAPES = ["circle", "square"] as const;
export const SIZES: Record<Size, Range> = {
  radius: RADIUS,
  lineRadius: { min: 0.5, max: 30, step: 0.1 },
  patchRadius: { min: 1, max: 1024, step: 0.5 },
};

export type Mask = NonNullable<Schemas["PaintEdit"]["where"]>;

/** What the daemon says of the edit that is previewed. */
export interface Remark {
  text: string;
  refuses: boolean;
}

/** What goes when the tool is put down. */
interface Layout {
  /** The middle of what Copy copies. */
  source: Spot | undefined;
  remark: Remark | undefined;
}

export const UNLAID: Layout = { source: undefined, remark: undefined };

/** Something of Assets that a click places. */
export interface Card {
  group: "model" | "scatter" | "shape";
  name: string;
  /** Of its footprint, in metres. A shape's is a square. */
  radius: number;
}

/** What can be done to one spot of the ground. */
export type SpotAction =
  "sendToAgent" | "pickMaterial" | "remove" | "pickHeight" | "setSea" | "reset" | "copyPosition";

/** What is in the creator's hand, and how it is set. A tool and a card are never held together. */
export interface Brush extends ToolSettings, Layout, Record<Size, number> {
  /** Whose tools the digits pick up. */
  category: Category;
  tool: Tool | undefined;
  card: Card | undefined;
  /** Waits for the next tap, where there is no menu to pick it from. */
  armed: SpotAction | undefined;
  strength: number;
  falloff: number;
  shape: (typeof SHAPES)[number];
  masked: boolean;
  /** Kept while the mask is off. */
  where: Mask;
  lower: boolean;
  /** Undefined is auto: the height where each stroke starts. */
  level: number | undefined;
  material: string | undefined;
  /** The tool takes away what it would lay: paint, scatter edits, holes or water. */
  clear: boolean;
  fills: "material" | "level";
  /** The region that Fill would fill. */
  region: string | undefined;
  families: Family[];
  growth: (typeof GROWTHS)[number];
  /** Ctrl or ⌘ is held. */
  flipped: boolean;
  /** Shift is held. */
  smoothing: boolean;
  /** How far an erosion of the whole map has come, from 0 to 1, while one runs. */
  eroded: number | undefined;
}

/** What a stroke does, once the held keys are counted. */
export type Action = Exclude<Tool, "sculpt"> | "raise" | "lower";

export function actionOf({ tool, lower, flipped, smoothing }: Brush): Action | undefined {
  if (smoothing && (tool === "sculpt" || tool === "flatten")) return "smooth";
  if (tool === "sculpt") return lower === flipped ? "raise" : "lower";
  return tool;
}

/** Whether the tool in hand lays a material, or with Clear takes one off. */
export function paints({ tool, fills, clear }: Brush): boolean {
  return tool === "paint" || (tool === "fill" && (clear || fills === "material"));
}

export function levels(brush: Brush): boolean {
  return actionOf(brush) === "flatten" || (brush.tool === "fill" && !paints(brush));
}

export function restoresHoles({ clear, flipped }: Brush): boolean {
  return clear !== flipped;
}

/** The parts of the brush that count as it is now set. Clearing and erasing are all or nothing. */
export function heededBy({ tool, clear, growth }: Pick<Brush, "tool" | "clear" | "growth">): Traits {
  const takesAway = (tool === "paint" && clear) || (tool === "scatter" && (clear || growth === "erase"));
  return takesAway ? { ...traitsOf(tool), strength: undefined, falloff: undefined } : traitsOf(tool);
}

/** The mask that the tool in hand works under, if it is on and holds a condition. */
export function maskOf({ tool, masked, where }: Brush): Mask | undefined {
  const holdsAny = Object.values(where).some((condition) => condition !== undefined);
  return masked && holdsAny && traitsOf(tool).mask ? where : undefined;
}

/** The radius of the tool in hand, if it has one. */
export function radiusOf(brush: Brush): number | undefined {
  const size = brush.tool && traitsOf(brush.tool).size;
  return size && brush[size];
}

/** The next size up or down: about 15% on, and always at least a step. */
export function resized(range: Range, radius: number, direction: 1 | -1): number {
  const steps = Math.max(Math.round(Math.abs(radius * 1.15 ** direction - radius) / range.step), 1);
  return within(range, radius + direction * steps * range.step);
}

export function createBrushStore() {
  const fresh: Brush = {
    ...FRESH_SETTINGS,
    ...UNLAID,
    category: "sculpt",
    tool: undefined,
    card: undefined,
    armed: undefined,
    radius: 8,
    lineRadius: 4,
    patchRadius: 16,
    strength: 0.5,
    falloff: 0.5,
    shape: "circle",
    masked: false,
    where: {},
    lower: false,
    level: undefined,
    material: undefined,
    clear: false,
    fills: "material",
    region: undefined,
    families: ["tree"],
    growth: "more",
    flipped: false,
    smoothing: false,
    eroded: undefined,
  };
  return createRememberedStore("brush", fresh, {
    ...KEPT_SETTINGS,
    radius: aNumberIn(RADIUS),
    lineRadius: aNumberIn(SIZES.lineRadius),
    patchRadius: aNumberIn(SIZES.patchRadius),
    falloff: aNumberIn(FALLOFF),
    shape: oneOf(SHAPES),
    strength: aNumberIn(STRENGTH),
    lower: aFlag,
    material: aName,
    families: someOf(FAMILIES),
    growth: oneOf(GROWTHS),
  });
}
