import type { GroundStore, Spot } from "@spawnite/client";
import { onGrid } from "../../state/snap.ts";
import type { Stores } from "../../state/stores.ts";
import { ACCENT, LOWERING, MASKED } from "../../toolkit/colours.ts";
import { curveThrough } from "../../toolkit/curve.ts";
import { footprintMarks } from "../../toolkit/footprint.ts";
import type { ToolGesture } from "../../toolkit/gesture.ts";
import { circle, type Mark, rectangle } from "../../toolkit/mark.ts";
import type { HeldTool } from "../../toolkit/toolbox.ts";

export interface Pointing {
  spot: Spot | undefined;
  /** There is no pointer on the screen to show where it is. */
  byKeyboard: boolean;
  gesture: ToolGesture;
}

/** What shows on the ground of the tool or the card in hand. */
export function handMarks(held: HeldTool, pointing: Pointing, stores: Stores, ground: GroundStore) {
  const { tool, brush, footprint } = held;
  const { spot, byKeyboard, gesture } = pointing;
  const { drag, rect, disc, line = [], curve = curveThrough(line), picked } = gesture;
  const { card } = stores.hand.getState();
  const cursor = tool?.cursor?.(held, stores.status.getState()) ?? {};
  const isRefused = stores.workspace.getState().previewMessage?.refuses;
  const outline = isRefused ? LOWERING : tool && footprint.where ? MASKED : ACCENT;
  const style = { outline, outlinePixels: 3, fill: cursor.fill ?? ACCENT };

  const marks: Mark[] = [...(cursor.marks ?? [])];
  if (rect) marks.push({ ...rectangle(rect), ...style });
  else if (disc) marks.push({ ...circle(disc.at, disc.radius), ...style });
  else if (spot) {
    const fillOpacity = cursor.isHollow || line.length > 0 ? 0 : 0.17;
    const at = onGrid(stores, spot);
    if (card?.group === "shape") marks.push({ ...rectangle([at, at], card.radius), ...style });
    else if (card) marks.push({ ...circle(at, card.radius), ...style });
    else if (tool) marks.push(...footprintMarks(footprint, spot, { ...style, fillOpacity }));
    if (byKeyboard) marks.push({ ...circle(spot, 0), outline: ACCENT, outlinePixels: 9 });
  }
  const level = tool?.levels?.(held)
    ? (drag?.level ?? brush.level ?? (spot && ground.heightAt(...spot)))
    : cursor.level;
  return { marks, level, line, curve: cursor.curve ?? curve, picked, outline };
}
