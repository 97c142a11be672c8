import type { Edit, Spot, StrokeEdit, StrokePoint } from "@spawnite/client";
import { actionOf, type Brush, heededBy, maskOf, paints, restoresHoles } from "../state/brush.ts";
import { traitsOf } from "../state/tools.ts";

const MULTIPLIERS = { more: 2, thin: 0.5 };
const NO_MATERIAL = "Choose a material first: press one of the tiles in Map.";

/** The edit that a stroke of this brush makes, or why it would make none. */
export function strokeEdit(brush: Brush, at: StrokePoint, level: number): StrokeEdit | string {
  const { radius, shape, material, clear, families: family, growth } = brush;
  const heeds = heededBy(brush);
  const [strength, falloff] = [heeds.strength && brush.strength, heeds.falloff && brush.falloff];
  const dab = { at, radius, strength, falloff, shape, where: maskOf(brush) };
  const action = actionOf(brush);
  switch (action) {
    case "raise":
    case "lower":
      return { tool: "sculpt", ...dab, lower: action === "lower", clay: brush.clay };
    case "smooth":
      return { tool: "smooth", ...dab };
    case "flatten":
      return { tool: "flatten", ...dab, level, direction: brush.direction };
    case "erode":
      return { tool: "erode", ...dab, talus: brush.talus };
    case "hydro":
      return { tool: "hydro", ...dab, seed: brush.seed };
    case "noise": {
      const { amplitude, scale, octaves, ridged, seed } = brush;
      return { tool: "noise", ...dab, amplitude, scale, octaves, ridged, seed };
    }
    case "holes":
      // With a soft edge, the cut would be smaller than the cursor.
      return { tool: "holes", ...dab, falloff: 0, clear: restoresHoles(brush) };
    case "terrace":
      return { tool: "terrace", ...dab, step: brush.step, sharpness: brush.sharpness };
    case "paint":
      if (clear) return { tool: "paint", ...dab, clear };
      return material ? { tool: "paint", ...dab, material } : NO_MATERIAL;
    case "scatter":
      if (family.length === 0) return "Pick what Scatter works on first: trees, bushes, rocks or grass.";
      if (clear) return { tool: "scatter", ...dab, family, clear };
      if (growth === "erase") return { tool: "scatter", ...dab, family, erase: true };
      return { tool: "scatter", ...dab, family, multiplier: MULTIPLIERS[growth] };
    default:
      return "Pick up a tool first.";
  }
}

/** Fill's edit of an area, or why it would make none. With no level, it levels to the area's mean. */
export function areaEdit(
  brush: Brush,
  area: { rect: [Spot, Spot] } | { region: string },
  level: number | undefined,
): Edit | string {
  const { material, clear } = brush;
  const place = { ...area, where: maskOf(brush) };
  if (!paints(brush)) return { tool: "flatten", ...place, level };
  if (clear) return { tool: "fill", ...place, clear };
  return material ? { tool: "fill", ...place, material } : NO_MATERIAL;
}

/** The size of the brush, as the ground's menu shows it. */
export function resetRadius(brush: Brush): number {
  return brush[traitsOf(brush.tool).size ?? "radius"];
}

/** Resets the ground under the brush as it is shown: a setting that the tool in hand hides does not count. */
export function resetEdit(brush: Brush, at: Spot): Edit {
  const shape = traitsOf(brush.tool).shape && brush.shape;
  return { tool: "reset", at, radius: resetRadius(brush), shape, where: maskOf(brush) };
}

/** Erode or Hydro, over all of the map that the mask leaves. */
export function wholeMapEdit(brush: Brush): Edit {
  const { tool, strength, passes, talus, seed } = brush;
  const all = { all: true, strength, passes, where: maskOf(brush) };
  return tool === "hydro" ? { tool, ...all, seed } : { tool: "erode", ...all, talus };
}
