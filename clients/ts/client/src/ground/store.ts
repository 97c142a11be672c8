import { Emitter } from "../emitter.ts";
import type {
  FittedFeature,
  GroundView,
  Material,
  ScatterKind,
  StandingProp,
  TextureSet,
} from "../protocol.ts";
import type { GroundRect } from "./binary-frame.ts";
import { ForestSheet } from "./forest-sheet.ts";
import { type GroundGrid, isSameGrid } from "./grid.ts";
import { HOLE, MaterialSheet } from "./material-sheet.ts";
import { type SampleRect, shows } from "./samples.ts";
import { ScatterField } from "./scatter.ts";
import { GroundSheet } from "./sheet.ts";
import type { WaterPane } from "./waters.ts";

const NO_WATERS: readonly WaterPane[] = [];
const NO_FEATURES: readonly FittedFeature[] = [];

export interface GroundChange {
  /** What was written to sheets that were already held. A new sheet is whole, and is not listed. */
  readonly written: readonly Written[];
}

export interface Written {
  readonly sheet: GroundSheet | MaterialSheet | ForestSheet;
  /** Counted from the sheet's corner. */
  readonly rect: SampleRect;
  /** For a material sheet, the texels that were there. */
  readonly before?: Uint8Array;
}

/** What the ground channel's text frames last said. */
export interface GroundLists {
  readonly look?: { readonly set: TextureSet; readonly materials: readonly Material[] };
  readonly kinds?: readonly ScatterKind[];
  readonly props?: readonly StandingProp[];
  readonly modelsVersion?: string;
}

/** One run of the ground channel, from one `ground` frame to the next. */
export interface GroundRun extends GroundLists {
  readonly grid: GroundGrid;
  readonly views: readonly GroundView[];
  readonly rects: readonly GroundRect[];
  readonly sea: number;
  readonly waters?: readonly WaterPane[];
  readonly features?: readonly FittedFeature[];
}

/** What one cell shows. */
export interface GroundCell {
  readonly material: Material;
  readonly overlay: Material | undefined;
  /** How much of the overlay shows, from 0 to 1. */
  readonly blend: number;
  /** How thick the grass grows, from 0 to 2. */
  readonly cover: number;
  /** Whether the cell is cut out of the ground. */
  readonly hole: boolean;
}

/** The ground as the daemon last sent it whole, with this client's open stroke laid over. */
export class GroundStore extends Emitter<{ change: GroundChange }> {
  /** Undefined until the first ground arrives. */
  grid: GroundGrid | undefined;
  /** One for each view of the heights, finest first. */
  sheets: readonly GroundSheet[] = [];
  /** One for each view of the materials, finest first. */
  materialSheets: readonly MaterialSheet[] = [];
  /** One for each view of the forest, finest first. They index `scatter.kinds`. */
  forestSheets: readonly ForestSheet[] = [];
  /** What the material sheets' indices name. A change replaces the list. */
  materials: readonly Material[] = [];
  textureSet: TextureSet | undefined;
  scatter = new ScatterField();
  /** Every prop where it stands. A change replaces the list. */
  props: readonly StandingProp[] = [];
  /** Differs once one of the game's models has come, gone or changed. */
  modelsVersion: string | undefined;
  /** The height of the sea in metres. */
  sea = 0;
  /** The surfaces of the lakes and rivers. Each reaches a little past its shore. A change replaces the list. */
  waters: readonly WaterPane[] = NO_WATERS;
  /** The roads, rivers, pads and stamps, lowest first. A change replaces the list, and keeps the others' objects. */
  features: readonly FittedFeature[] = NO_FEATURES;
  /** No height held lies outside these. They only widen while the sheets stay the same. */
  lowest = 0;
  highest = 0;
  readonly #heightsByView = new Map<string, GroundSheet>();
  readonly #materialsByView = new Map<string, MaterialSheet>();
  readonly #forestsByView = new Map<string, ForestSheet>();

  /** The bilinear height at a spot, from the finest sheet there. Undefined where none is. */
  heightAt(x: number, z: number): number | undefined {
    for (const sheet of this.sheets) {
      const height = sheet.heightAt(x, z);
      if (height !== undefined) return height;
    }
    return undefined;
  }

  /** The cell that holds a spot, from the finest material sheet there. Undefined where none is. */
  cellAt(x: number, z: number): GroundCell | undefined {
    for (const sheet of this.materialSheets) {
      const [base = -1, second = -1, blend = 0, cover = 0] = sheet.texelAt(x, z) ?? [];
      const [material, overlay] = [this.materials[base], blend > 0 ? this.materials[second] : undefined];
      const hole = cover === HOLE;
      if (material) return { material, overlay, blend: blend / 100, cover: hole ? 0 : cover / 100, hole };
    }
    return undefined;
  }

  /** Takes in a run. A `LiveMap` does this for its own store. */
  apply({ grid, views, rects, sea, look, kinds, props, modelsVersion, waters, features }: GroundRun): void {
    if (!isSameGrid(grid, this.grid)) {
      this.grid = grid;
      this.#heightsByView.clear();
      this.#materialsByView.clear();
      this.#forestsByView.clear();
      this.scatter = new ScatterField();
    }
    const held = new Set([...this.sheets, ...this.materialSheets, ...this.forestSheets]);
    const ofHeights = views.filter((view) => shows(view, "heights"));
    const ofMaterials = views.filter((view) => shows(view, "materials"));
    const ofForests = views.filter((view) => shows(view, "forest"));
    this.sheets = keep(this.#heightsByView, ofHeights, (view) => new GroundSheet(grid, view));
    this.materialSheets = keep(this.#materialsByView, ofMaterials, (view) => new MaterialSheet(grid, view));
    this.forestSheets = keep(this.#forestsByView, ofForests, (view) => new ForestSheet(grid, view));
    this.sea = sea;
    this.modelsVersion = modelsVersion;
    this.materials = look?.materials ?? [];
    this.textureSet = look?.set;
    this.props = (views.some((view) => shows(view, "props")) && props) || [];
    this.waters = (views.some((view) => shows(view, "waters")) && waters) || NO_WATERS;
    this.features = (views.some((view) => shows(view, "features")) && features) || NO_FEATURES;
    this.scatter.kinds = kinds ?? [];
    this.scatter.apply(
      grid,
      views,
      rects.filter((rect) => "instances" in rect),
    );

    const [heights, texels] = [rects.filter((it) => "heights" in it), rects.filter((it) => "texels" in it)];
    const forests = rects.filter((it) => "forest" in it);
    const written = [
      ...this.sheets.flatMap((sheet) => heights.map((source) => ({ sheet, rect: sheet.write(source) }))),
      ...this.materialSheets.flatMap((sheet) =>
        texels.map((source) => ({
          sheet,
          before: held.has(sheet) ? sheet.read(source) : undefined,
          rect: sheet.write(source),
        })),
      ),
      ...this.forestSheets.flatMap((sheet) =>
        forests.map((source) => ({ sheet, rect: sheet.write(source) })),
      ),
    ].flatMap(({ rect, ...rest }) => (rect && held.has(rest.sheet) ? { ...rest, rect } : []));
    const renewed = this.sheets.some((sheet) => !held.has(sheet));
    if (renewed) [this.lowest, this.highest] = [Infinity, -Infinity];
    for (const source of renewed ? this.sheets : heights) this.#widenTo(source.heights);
    this.emit("change", { written });
  }

  #widenTo(heights: Float32Array): void {
    let { lowest, highest } = this;
    for (const height of heights) {
      if (height < lowest) lowest = height;
      if (height > highest) highest = height;
    }
    [this.lowest, this.highest] = [lowest, highest];
  }
}

/** Leaves `byView` with one sheet for each view, and gives them finest first. A new one inherits samples. */
function keep<T extends { level: number; write(source: T): unknown }>(
  byView: Map<string, T>,
  views: readonly GroundView[],
  make: (view: GroundView) => T,
): T[] {
  const old = new Map(byView);
  byView.clear();
  for (const view of views) {
    const key = JSON.stringify(view);
    const sheet = old.get(key) ?? make(view);
    if (!old.has(key)) for (const source of old.values()) sheet.write(source);
    byView.set(key, sheet);
  }
  return [...byView.values()].sort((a, b) => a.level - b.level);
}
