import type { Spot } from "@spawnite/client";
import { actionOf, type Brush, heededBy, maskOf, radiusOf, restoresHoles } from "../../state/brush.ts";
import type { MapStatus } from "../../state/status.ts";
import { ACCENT, LOWERING, MASKED, SMOOTHING } from "./colours.ts";
import { circle, type Mark, rectangle } from "./mark.ts";

export interface Pointing {
  spot: Spot | undefined;
  /** There is no pointer on the screen to show where it is. */
  byKeyboard: boolean;
  /** Fill's, while it is dragged. */
  rect: readonly Spot[] | undefined;
  /** The points of a ramp, a road or a river. */
  line: readonly Spot[];
  /** The index of the one last touched. */
  picked: number | undefined;
}

type Known = Pick<MapStatus, "materials" | "regions">;

/** What shows on the ground of the tool or the card in hand. */
export function handMarks(brush: Brush, { spot, byKeyboard, rect, line }: Pointing, known: Known): Mark[] {
  const { tool, card, source } = brush;
  const look = { outline: outlineOf(brush), outlinePixels: 3, fill: fillOf(brush, known) };
  const marks: Mark[] = [];
  const region = tool === "fill" && known.regions.find(({ name }) => name === brush.region);
  if (region) marks.push({ ...circle(region.center, region.radius), outline: ACCENT, fillOpacity: 0.08 });
  if (rect) return [...marks, { ...rectangle(rect), ...look }];
  if (source) marks.push(...footprint(brush, source, { outline: SMOOTHING, fillOpacity: 0.1 }));
  if (!spot) return marks;
  const isPreviewed = tool === "stamp" || source !== undefined || line.length > 0;
  if (card?.group === "shape") marks.push({ ...rectangle([spot, spot], card.radius), ...look });
  else if (card) marks.push({ ...circle(spot, card.radius), ...look });
  else marks.push(...footprint(brush, spot, { ...look, fillOpacity: isPreviewed ? 0 : 0.17 }));
  if (byKeyboard) marks.push({ ...circle(spot, 0), outline: ACCENT, outlinePixels: 9 });
  return marks;
}

/** Red for what would be refused, and violet under a mask. */
export function outlineOf(brush: Brush): string {
  if (brush.remark?.refuses) return LOWERING;
  return brush.tool && maskOf(brush) ? MASKED : ACCENT;
}

/** What the tool covers from a spot, if it has a size. */
function footprint(brush: Brush, spot: Spot, look: Pick<Mark, "outline" | "fillOpacity">): Mark[] {
  const [radius, { shape, falloff }] = [radiusOf(brush), heededBy(brush)];
  if (radius === undefined) return [];
  const outline = shape && brush.shape === "square" ? rectangle([spot, spot], radius) : circle(spot, radius);
  return [{ ...outline, ...look, falloff: falloff && brush.falloff }];
}

/** The cursor's fill says what a stroke will do. */
function fillOf(brush: Brush, { materials }: Known): string {
  const action = actionOf(brush);
  if (action === "lower" || (action === "holes" && !restoresHoles(brush))) return LOWERING;
  if (action === "smooth") return SMOOTHING;
  if (action !== "paint" || brush.clear) return ACCENT;
  return materials.find(({ name }) => name === brush.material)?.swatch ?? ACCENT;
}
