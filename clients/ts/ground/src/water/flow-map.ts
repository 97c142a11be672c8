import { type FittedFeature, type GroundGrid, type SampleRect, toCells } from "@spawnite/client";
import { DataTexture, LinearFilter, MathUtils } from "three";

/** No pane reaches out of its tile, so each reads one page. */
const TILE_CELLS = 64;
const CELLS_A_TEXEL = 2;
/** Neighbouring pages both hold the edge between them. */
const PAGE = TILE_CELLS / CELLS_A_TEXEL + 1;
/** With more, the texture would pass the 4096 texels a side that every GPU in use allows. */
const MOST_PAGES = 124 ** 2;
/** These two are in inland.fragment.glsl too. */
const [FASTEST, ZERO] = [8, 128];
/** How far the current reaches past a river's edge, in cells. */
const MARGIN = 3;
/** How far white water runs on from the foot of a fall, in the river's widths. */
const CHURN = 1.5;

/** Of each texel: the sum of its weights, and then the weighted east, south, speed and whiteness. */
const SUMS = 5;

/**
 * The rivers' currents as a texture, with a page for each tile that one crosses. Red and green are the heading,
 * which shortens to nothing past the banks. Blue is the speed, and alpha how white the water is.
 */
export class FlowMap {
  readonly texture: DataTexture;
  /** By tile. Page 0 is still water. */
  readonly #pages = new Map<number, { index: number; sums: Float32Array }>();
  readonly #pagesAcross: number;

  constructor(grid: GroundGrid, rivers: readonly FittedFeature[]) {
    for (const river of rivers) this.#addRiver(grid, river);
    this.#pagesAcross = Math.ceil(Math.sqrt(this.#pages.size + 1));
    const side = this.#pagesAcross * PAGE;
    const texels = new Uint8Array(side * side * 4);
    for (let at = 0; at < texels.length; at += 4) texels[at] = texels[at + 1] = ZERO;
    for (const { index, sums } of this.#pages.values()) {
      const [left, top] = this.#cornerOf(index);
      for (let at = 0; at < PAGE * PAGE; at++) {
        const weight = sums[at * SUMS] ?? 0;
        if (weight === 0) continue;
        const mean = (sum: number) => (sums[at * SUMS + sum] ?? 0) / weight;
        const [heading, start] = [
          Math.min(weight * 8, 1) * 127,
          ((top + Math.floor(at / PAGE)) * side + left + (at % PAGE)) * 4,
        ];
        const texel = [
          ZERO + mean(1) * heading,
          ZERO + mean(2) * heading,
          (mean(3) / FASTEST) * 255,
          mean(4) * 255,
        ];
        texels.set(texel.map(Math.round), start);
      }
    }
    this.texture = new DataTexture(texels, side, side);
    Object.assign(this.texture, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
  }

  /** The texture coordinates of a pane's north-west corner, and of its south-east one. */
  rectOf({ column, row, width, height }: SampleRect): number[] {
    const page = this.#pages.get(keyOf(Math.floor(column / TILE_CELLS), Math.floor(row / TILE_CELLS)));
    const [left, top] = this.#cornerOf(page?.index ?? 0);
    const [west, north] = [column % TILE_CELLS, row % TILE_CELLS];
    return [west, north, west + width, north + height].map(
      (cells, at) => ((at % 2 ? top : left) + cells / CELLS_A_TEXEL + 0.5) / (this.#pagesAcross * PAGE),
    );
  }

  #cornerOf(page: number): [left: number, top: number] {
    return [(page % this.#pagesAcross) * PAGE, Math.floor(page / this.#pagesAcross) * PAGE];
  }

  #addRiver(grid: GroundGrid, { centerline, centerlineWidths, speeds, falls }: FittedFeature): void {
    let white = 0;
    for (let at = 0; at < centerline.length - 1; at++) {
      const [[x = 0, , z = 0] = [], [toX = 0, , toZ = 0] = []] = [centerline[at], centerline[at + 1]];
      const [run, width] = [Math.hypot(toX - x, toZ - z), centerlineWidths[at] ?? 0];
      if (run === 0) continue;
      const isFall = falls.some(([top = 0, foot = 0]) => top <= at && at < foot);
      white = isFall ? 1 : Math.max(white - run / (CHURN * width), 0);
      const values = [1, (toX - x) / run, (toZ - z) / run, Math.min(speeds[at] ?? 0, FASTEST), white];
      const radius = Math.hypot(width / 2, run / 2) / grid.cell + MARGIN;
      this.#addDisc(grid, toCells(grid, (x + toX) / 2, (z + toZ) / 2), radius, values);
    }
  }

  /** `centre` and `radius` are in cells. */
  #addDisc(grid: GroundGrid, [column, row]: [number, number], radius: number, values: number[]): void {
    const span = (middle: number, cells: number, step: number, most = Math.floor(cells / step)) =>
      [middle - radius, middle + radius].map((edge) => MathUtils.clamp(Math.floor(edge / step), 0, most));
    const [[west = 0, east = 0], [north = 0, south = 0]] = [
      span(column, grid.columns, TILE_CELLS),
      span(row, grid.rows, TILE_CELLS),
    ];
    for (let down = north; down <= south; down++) {
      for (let across = west; across <= east; across++) {
        const sums = this.#sumsOf(keyOf(across, down));
        const [u, v] = [column - across * TILE_CELLS, row - down * TILE_CELLS];
        const [[left = 0, right = 0], [top = 0, bottom = 0]] = [
          span(u, TILE_CELLS, CELLS_A_TEXEL),
          span(v, TILE_CELLS, CELLS_A_TEXEL),
        ];
        for (let y = top; sums && y <= bottom; y++) {
          for (let x = left; x <= right; x++) {
            const inside = 1 - ((x * CELLS_A_TEXEL - u) ** 2 + (y * CELLS_A_TEXEL - v) ** 2) / radius ** 2;
            for (let sum = 0, at = (y * PAGE + x) * SUMS; inside > 0 && sum < SUMS; sum++, at++) {
              sums[at] = (sums[at] ?? 0) + inside ** 3 * (values[sum] ?? 0);
            }
          }
        }
      }
    }
  }

  #sumsOf(tile: number): Float32Array | undefined {
    const index = this.#pages.size + 1;
    if (!this.#pages.has(tile) && index < MOST_PAGES) {
      this.#pages.set(tile, { index, sums: new Float32Array(PAGE * PAGE * SUMS) });
    }
    return this.#pages.get(tile)?.sums;
  }
}

const keyOf = (across: number, down: number) => down * 2 ** 16 + across;
