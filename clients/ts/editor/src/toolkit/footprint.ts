import type { Spot } from "@spawnite/client";
import type { Brush, Mask, Size } from "../state/brush.ts";
import { circle, type Mark, rectangle } from "./mark.ts";

/** The shared brush settings that a tool uses. */
export interface BrushParts {
  size?: Size;
  strength?: boolean;
  falloff?: boolean;
  shape?: boolean;
  mask?: boolean;
}

export const FULL_BRUSH: BrushParts = {
  size: "radius",
  strength: true,
  falloff: true,
  shape: true,
  mask: true,
};
export const LINE_BRUSH: BrushParts = { size: "lineRadius", falloff: true, mask: true };
/** A feature has an outline of its own, which no mask can change. */
export const COURSE_BRUSH: BrushParts = { ...LINE_BRUSH, mask: false };
export const PATCH_BRUSH: BrushParts = { size: "patchRadius", falloff: true, shape: true, mask: true };

/** The brush as an edit's parameters. Those that the tool does not use are undefined. */
export interface Footprint {
  radius?: number;
  strength?: number;
  falloff?: number;
  shape?: Brush["shape"];
  where?: Mask;
}

export function footprintOf(brush: Brush, parts: BrushParts): Footprint {
  const isMasked = brush.masked && Object.values(brush.where).some((condition) => condition !== undefined);
  return {
    radius: parts.size && brush[parts.size],
    strength: parts.strength ? brush.strength : undefined,
    falloff: parts.falloff ? brush.falloff : undefined,
    shape: parts.shape ? brush.shape : undefined,
    where: parts.mask && isMasked ? brush.where : undefined,
  };
}

/** The outline of a footprint at a spot, if it has a size. */
export function footprintMarks(
  { radius, shape, falloff }: Footprint,
  spot: Spot,
  style: Pick<Mark, "outline" | "fillOpacity">,
): Mark[] {
  if (radius === undefined) return [];
  const outline = shape === "square" ? rectangle([spot, spot], radius) : circle(spot, radius);
  return [{ ...outline, ...style, falloff }];
}
