import {
  type GroundGrid,
  type GroundRect,
  type GroundView,
  readGround,
  samplesOf,
  shows,
  type WaterPane,
  type WaterTile,
} from "@spawnite/client";
import { overlaps } from "../../solids/chunks.ts";
import type { BuildFolder } from "./folder.ts";
import type { FramePart } from "./format.ts";
import type { Parts } from "./parts.ts";

type Frame = GroundRect | WaterTile;

/** The parts of formats 1 and 2: the ground channel's own frames, in full detail and at one coarser level at most. */
export class FrameParts implements Parts {
  readonly #folder: BuildFolder;
  readonly #grid: GroundGrid;
  readonly #parts: readonly FramePart[];
  #waters: readonly WaterPane[] | undefined;

  constructor(folder: BuildFolder, grid: GroundGrid, parts: readonly FramePart[]) {
    [this.#folder, this.#grid, this.#parts] = [folder, grid, parts];
  }

  fit(views: readonly GroundView[]): readonly GroundView[] {
    const coarsest = Math.max(...this.#parts.filter((it) => it.channel === "heights").map((it) => it.level));
    const hasOverview = views.some((view) => shows(view, "heights") && !view.rect);
    return views.flatMap((view) => {
      if (!shows(view, "heights")) return view;
      if (!view.rect) return { ...view, level: view.level === 0 ? 0 : coarsest };
      return view.level === 0 && (coarsest > 0 || !hasOverview) ? view : [];
    });
  }

  async rects(view: GroundView, held: readonly GroundView[]): Promise<GroundRect[]> {
    const frames = await this.#frames(this.#parts.filter((part) => this.#needs(view, part)));
    return frames.flatMap((frame) => {
      if ("panes" in frame) return [];
      // A tile that is held stays the same object, or all that stands on it would be looked at again.
      const isHeld =
        "instances" in frame && held.some((it) => this.#needs(it, { ...frame, channel: "scatter" }));
      return isHeld ? [] : frame;
    });
  }

  async waters(): Promise<readonly WaterPane[]> {
    this.#waters ??= (await this.#frames(this.#parts.filter(({ channel }) => channel === "waters"))).flatMap(
      (frame) => ("panes" in frame ? frame.panes : []),
    );
    return this.#waters;
  }

  async #frames(parts: readonly FramePart[]): Promise<Frame[]> {
    return (await Promise.all(parts.map(({ file }) => this.#folder.loadPart(file, readFrames)))).flat();
  }

  #needs(view: GroundView, part: Omit<FramePart, "file">): boolean {
    const { channel, level } = part;
    if (channel === "waters" || !shows(view, channel)) return false;
    if (channel === "scatter") {
      const cells = samplesOf(this.#grid, { ...view, level: 0 }, "cells");
      return level === Math.min(view.level, 1) && overlaps(part, cells);
    }
    const samples = samplesOf(this.#grid, view, channel === "heights" ? "points" : "cells");
    return level === view.level && overlaps(part, samples);
  }
}

/** Each frame comes after its length. */
function readFrames({ buffer }: Uint8Array<ArrayBuffer>): Frame[] {
  const [records, frames] = [new DataView(buffer), [] as Frame[]];
  for (let start = 0; start < records.byteLength; ) {
    const end = start + 4 + records.getUint32(start, true);
    const frame = readGround(buffer.slice(start + 4, end));
    if (frame) frames.push(frame);
    start = end;
  }
  return frames;
}
