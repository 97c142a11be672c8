import type { CourseTool } from "./courses.ts";

/** Each category's tools, in the order of their keys from 1. */
export const TOOLS_OF = {
  sculpt: ["sculpt", "smooth", "flatten", "ramp", "erode", "hydro", "noise", "holes"],
  paint: ["paint", "fill", "scatter"],
  shape: ["terrace", "stamp", "copy", "road", "river", "lake"],
} as const;

export type Category = keyof typeof TOOLS_OF;
export type Tool = (typeof TOOLS_OF)[Category][number];
export const CATEGORIES = Object.keys(TOOLS_OF) as Category[];

/** Which of the brush's sizes a tool goes by. A road is seldom wanted as wide as a mountain. */
export type Size = "radius" | "lineRadius" | "patchRadius";

/** The parts of the brush that a tool heeds. */
export interface Traits {
  size?: Size;
  strength?: true;
  falloff?: true;
  shape?: true;
  mask?: true;
  clear?: true;
}

const BRUSH: Traits = { size: "radius", strength: true, falloff: true, shape: true, mask: true };
const LINE: Traits = { size: "lineRadius", falloff: true, mask: true };
const PATCH: Traits = { size: "patchRadius", falloff: true, shape: true, mask: true };

const TRAITS: Partial<Record<Tool, Traits>> = {
  ramp: LINE,
  holes: { size: "radius", shape: true, mask: true, clear: true },
  paint: { ...BRUSH, clear: true },
  fill: { mask: true, clear: true },
  scatter: { ...BRUSH, clear: true },
  stamp: PATCH,
  copy: PATCH,
  road: LINE,
  river: LINE,
  lake: { clear: true },
};

/** With no tool, the plain brush's. */
export function traitsOf(tool: Tool | undefined): Traits {
  return (tool && TRAITS[tool]) ?? BRUSH;
}

export function categoryOf(tool: Tool): Category {
  return CATEGORIES.find((category) => TOOLS_OF[category].some((it) => it === tool)) ?? "sculpt";
}

/** Whether it is laid along a curve of points. */
export function followsCourse(tool: Tool | undefined): tool is CourseTool {
  return tool === "road" || tool === "river";
}
