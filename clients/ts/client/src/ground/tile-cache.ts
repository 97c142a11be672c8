import type { GroundView } from "../protocol.ts";
import type { GroundRect } from "./binary-frame.ts";
import type { GroundGrid } from "./grid.ts";
import { type LevelRect, overlap, Sheet, samplesOf, shows } from "./samples.ts";
import { isSameView } from "./view-steps.ts";

const TILE = 64;
const CHANNELS = ["heights", "materials", "forest", "scatter"] as const;
type Channel = (typeof CHANNELS)[number];
type Covered = Map<Channel, LevelRect[]>;

/**
 * The tiles that the daemon counts a client as holding. It sends whole tiles, and none again while a view covers it.
 * A sheet keeps only its view's samples, so one that moves takes the rest from here.
 */
export class TileCache {
  readonly #tiles = new Map<string, GroundRect>();
  #views: readonly GroundView[] | undefined;
  #covered: Covered = new Map();

  clear(): void {
    this.#tiles.clear();
    this.#views = undefined;
    this.#covered.clear();
  }

  /** Takes in what arrived. Gives that, with the tiles that these views need and the last ones did not hold whole. */
  complete(
    grid: GroundGrid,
    views: readonly GroundView[],
    arrived: readonly GroundRect[],
  ): readonly GroundRect[] {
    for (const rect of arrived) this.#keep(rect);
    if (views === this.#views) return arrived;
    const [before, now] = [this.#covered, coveredBy(grid, views)];
    [this.#views, this.#covered] = [views, now];
    const rects = new Set(arrived);
    // The sheet of a view that stays has its edge tiles already.
    const moved: Covered = new Map(
      [...now].map(([channel, views]) => [
        channel,
        views.filter((view) => !before.get(channel)?.some((held) => isSameView(held, view))),
      ]),
    );
    for (const [key, tile] of this.#tiles) {
      const some = (covered: Covered, test: (view: LevelRect) => unknown) =>
        covered.get(channelOf(tile))?.some((view) => view.level === tile.level && test(view));
      if (!some(now, (view) => overlap(withMargin(view), tile))) this.#tiles.delete(key);
      else if (some(moved, (view) => overlap(view, tile)) && !some(before, (view) => contains(view, tile)))
        rects.add(tile);
    }
    return [...rects];
  }

  #keep(rect: GroundRect): void {
    const key = `${channelOf(rect)} ${rect.level} ${Math.floor(rect.column / TILE)} ${Math.floor(rect.row / TILE)}`;
    const tile = this.#tiles.get(key);
    if (!tile || "instances" in rect || "instances" in tile || contains(rect, tile))
      this.#tiles.set(key, rect);
    else new Sheet(tile).copy(rect, valuesOf(rect), valuesOf(tile));
  }
}

function channelOf(rect: GroundRect): Channel {
  return "heights" in rect
    ? "heights"
    : "texels" in rect
      ? "materials"
      : "forest" in rect
        ? "forest"
        : "scatter";
}

function valuesOf(rect: Exclude<GroundRect, { instances: DataView }>): Float32Array | Uint8Array {
  return "heights" in rect ? rect.heights : "texels" in rect ? rect.texels : rect.forest;
}

function coveredBy(grid: GroundGrid, views: readonly GroundView[]): Covered {
  const samples = (view: GroundView, channel: Channel): LevelRect =>
    channel === "scatter"
      ? { ...samplesOf(grid, { ...view, level: 0 }, "cells"), level: Math.min(view.level, 1) }
      : samplesOf(grid, view, channel === "heights" ? "points" : "cells");
  return new Map(
    CHANNELS.map((channel) => [
      channel,
      views.filter((view) => shows(view, channel)).map((view) => samples(view, channel)),
    ]),
  );
}

/** More than the daemon rounds a view out by. */
function withMargin({ level, column, row, width, height }: LevelRect): LevelRect {
  return {
    level,
    column: column - TILE,
    row: row - TILE,
    width: width + 2 * TILE,
    height: height + 2 * TILE,
  };
}

function contains(outer: LevelRect, inner: LevelRect): boolean {
  const shared = overlap(outer, inner);
  return shared?.width === inner.width && shared.height === inner.height;
}
