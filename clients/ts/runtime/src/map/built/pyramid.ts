import {
  type GroundChannel,
  type GroundGrid,
  type GroundRect,
  type GroundView,
  haveSameItems,
  type LevelRect,
  samplesOf,
  shows,
  type WaterPane,
} from "@spawnite/client";
import { holds, intersection, overlaps } from "../../solids/chunks.ts";
import { enlargeCells, enlargeHeights } from "./enlarge.ts";
import type { BuildFolder } from "./folder.ts";
import { type BuiltLayer, partsOf } from "./format.ts";
import {
  type GroundPart,
  readForestPart,
  readGroundPart,
  readScatterPart,
  readWatersPart,
} from "./packing.ts";
import type { Parts } from "./parts.ts";

/** Along a side of a part of the ground, at any level. */
export const PART_SAMPLES = 128;
const FINEST_FOREST_LEVEL = 2;

type Channel = BuiltLayer["channel"];
/** The parts that one view has asked for, so that four of them decode their parent once. */
type Reads<T> = Map<string, Promise<T>>;

const keyOf = (channel: Channel, level: number, column: number, row: number) =>
  `${channel} ${level} ${column} ${row}`;

/** The parts of format 3: squares of 128 samples at every level, of which the finer cover only the chosen area. */
export class Pyramid implements Parts {
  readonly #folder: BuildFolder;
  readonly #grid: GroundGrid;
  readonly #layers: readonly BuiltLayer[];
  /** By channel, level and first sample. Scatter's samples are the map's cells. */
  readonly #files = new Map<string, string>();
  readonly #topLevel: number;
  #waters: { files: string[]; panes: WaterPane[] } = { files: [], panes: [] };

  constructor(folder: BuildFolder, grid: GroundGrid, layers: readonly BuiltLayer[]) {
    [this.#folder, this.#grid, this.#layers] = [folder, grid, layers];
    this.#topLevel = Math.max(...layers.filter((it) => it.channel === "ground").map(({ level }) => level));
    for (const layer of layers) {
      const { channel, level } = layer;
      const side = channel === "scatter" ? layer.side : PART_SAMPLES;
      for (const { column, row, file } of partsOf(layer))
        this.#files.set(keyOf(channel, level, column * side, row * side), file);
    }
  }

  fit(views: readonly GroundView[]): readonly GroundView[] {
    return views;
  }

  async rects(view: GroundView, held: readonly GroundView[]): Promise<GroundRect[]> {
    const rects = await Promise.all([
      shows(view, "heights") ? this.#groundRects(view, held) : [],
      shows(view, "forest") ? this.#forestRects(view, held) : [],
      shows(view, "scatter") ? this.#scatterRects(view, held) : [],
    ]);
    return rects.flat();
  }

  async waters(view: GroundView): Promise<readonly WaterPane[]> {
    const cells = samplesOf(this.#grid, { ...view, level: 0 }, "cells");
    const files = this.#layers
      .filter(({ channel }) => channel === "waters")
      .flatMap(({ side, ...layer }) =>
        partsOf({ side, ...layer })
          .filter((it) =>
            overlaps(cells, { column: it.column * side, row: it.row * side, width: side, height: side }),
          )
          .map(({ file }) => file),
      );
    if (!haveSameItems(files, this.#waters.files)) {
      const panes = await Promise.all(files.map((file) => this.#folder.loadPart(file, readWatersPart)));
      this.#waters = { files, panes: panes.flat() };
    }
    return this.#waters.panes;
  }

  async #groundRects(view: GroundView, held: readonly GroundView[]): Promise<GroundRect[]> {
    const isBuilt = (part: LevelRect) => this.#fileOf("ground", part) !== undefined;
    let parts = this.#lacking(view, held, "heights");
    // A stand-in shares an edge with its neighbours, so the true parts are written after it.
    if (!parts.every(isBuilt))
      parts = this.#lacking(view, [], "heights").sort((one, other) => +isBuilt(one) - +isBuilt(other));
    const reads: Reads<GroundPart> = new Map();
    const rectsOf = async (part: LevelRect) => {
      const { heights, texels } = await this.#ground(part, reads);
      return [
        { ...part, width: part.width + 1, height: part.height + 1, heights },
        { ...part, texels },
      ];
    };
    return (await Promise.all(parts.map(rectsOf))).flat();
  }

  #ground(part: LevelRect, reads: Reads<GroundPart>): Promise<GroundPart> {
    return once(reads, part, async () => {
      const file = this.#fileOf("ground", part);
      if (file) return this.#folder.loadPart(file, (bytes) => readGroundPart(bytes, part));
      if (part.level >= this.#topLevel)
        throw new Error("The map's build lists no ground: run `spawnite build` again.");
      const parent = this.#parentOf(part);
      const { heights, texels } = await this.#ground(parent, reads);
      return {
        heights: enlargeHeights(this.#grid, parent, heights, part),
        texels: enlargeCells(parent, texels, part),
      };
    });
  }

  async #forestRects(view: GroundView, held: readonly GroundView[]): Promise<GroundRect[]> {
    const reads: Reads<Uint8Array | undefined> = new Map();
    const rectsOf = async (part: LevelRect) => {
      const forest = await this.#forest(part, reads);
      return forest ? [{ ...part, forest }] : [];
    };
    return (await Promise.all(this.#lacking(view, held, "forest").map(rectsOf))).flat();
  }

  /** Undefined where there are no trees. */
  #forest(part: LevelRect, reads: Reads<Uint8Array | undefined>): Promise<Uint8Array | undefined> {
    return once(reads, part, async () => {
      const file = this.#fileOf("forest", part);
      if (file) return this.#folder.loadPart(file, (bytes) => readForestPart(bytes, part));
      const isBare = part.level >= FINEST_FOREST_LEVEL && this.#fileOf("ground", part);
      if (isBare || part.level >= this.#topLevel) return undefined;
      const parent = this.#parentOf(part);
      const forest = await this.#forest(parent, reads);
      return forest && enlargeCells(parent, forest, part);
    });
  }

  async #scatterRects(view: GroundView, held: readonly GroundView[]): Promise<GroundRect[]> {
    const levelOf = ({ level }: GroundView) => Math.min(level, 1);
    const asCells = (view: GroundView) => ({ ...view, level: 0 });
    const [level, side] = [levelOf(view), PART_SAMPLES << levelOf(view)];
    const alike = held.filter((it) => shows(it, "scatter") && levelOf(it) === level).map(asCells);
    const tilesOf = (cells: LevelRect) => {
      const part = { ...cells, level };
      const file = this.#fileOf("scatter", part);
      return file ? this.#folder.loadPart(file, (bytes) => readScatterPart(bytes, part, side)) : [];
    };
    const tiles = await Promise.all(this.#lacking(asCells(view), alike, "scatter", side).map(tilesOf));
    // A tile that is held stays the same object, or all that stands on it would be looked at again.
    const had = alike.map((it) => samplesOf(this.#grid, it, "cells"));
    return tiles.flat().filter((tile) => !had.some((cells) => overlaps(cells, tile)));
  }

  /** The parts of which a view needs more than the held views have. */
  #lacking(view: GroundView, held: readonly GroundView[], channel: GroundChannel, side = PART_SAMPLES) {
    const wanted = samplesOf(this.#grid, view, "cells");
    const had = held
      .filter((it) => it.level === view.level && shows(it, channel))
      .map((it) => samplesOf(this.#grid, it, "cells"));
    const first = (index: number) => index - (index % side);
    const parts: LevelRect[] = [];
    for (let row = first(wanted.row); row < wanted.row + wanted.height; row += side) {
      for (let column = first(wanted.column); column < wanted.column + wanted.width; column += side) {
        const part = this.#partAt(view.level, column, row, side);
        if (!had.some((cells) => holds(cells, intersection(part, wanted)))) parts.push(part);
      }
    }
    return parts;
  }

  #partAt(level: number, column: number, row: number, side = PART_SAMPLES): LevelRect {
    const { width, height } = samplesOf(this.#grid, { level }, "cells");
    return {
      level,
      column,
      row,
      width: Math.min(side, width - column),
      height: Math.min(side, height - row),
    };
  }

  #parentOf({ level, column, row }: LevelRect): LevelRect {
    const above = (first: number) => Math.floor(first / 2 / PART_SAMPLES) * PART_SAMPLES;
    return this.#partAt(level + 1, above(column), above(row));
  }

  #fileOf(channel: Channel, { level, column, row }: LevelRect): string | undefined {
    return this.#files.get(keyOf(channel, level, column, row));
  }
}

function once<T>(reads: Reads<T>, { level, column, row }: LevelRect, read: () => Promise<T>): Promise<T> {
  const key = `${level} ${column} ${row}`;
  const reading = reads.get(key) ?? read();
  reads.set(key, reading);
  return reading;
}
