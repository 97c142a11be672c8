import type { GroundRect, GroundView, WaterPane } from "@spawnite/client";

/** One map's parts, in whichever format they were built. */
export interface Parts {
  /** The views nearest to these that it can fill. */
  fit(views: readonly GroundView[]): readonly GroundView[];
  /** What a store that holds some views needs, to hold one more. */
  rects(view: GroundView, held: readonly GroundView[]): Promise<GroundRect[]>;
  /** The same list for as long as it is of the same parts. */
  waters(view: GroundView): Promise<readonly WaterPane[]>;
}
