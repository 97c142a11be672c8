import type { ForestSheet, GroundChange, GroundSheet, MaterialSheet, SampleRect } from "@spawnite/client";
import {
  Box2,
  DataArrayTexture,
  DataTexture,
  FloatType,
  RedFormat,
  Vector2,
  Vector3,
  Vector4,
  type WebGLRenderer,
} from "three";
import { drawnSheets, MOST_SHEETS } from "./drawn-sheets.ts";

type Sheet = GroundSheet | MaterialSheet | ForestSheet;

interface Layer {
  readonly sheet: Sheet;
  /** The sheet's own array, never uploaded itself: three copies rectangles from it straight out of memory. */
  readonly source: DataTexture;
  /** With none, all of it is to be uploaded. */
  waiting: SampleRect[] | undefined;
}

/** Past this many waiting rectangles, as in a hidden tab, one whole upload is cheaper. */
const MOST_WAITING = 256;

/** One channel's sheets as the layers of one texture, coarsest first. A window that moves keeps its layer. */
export class SheetStack {
  readonly texture = { value: null as DataArrayTexture | null };
  /** A `Sheet` struct for each layer. */
  readonly places = {
    value: Array.from({ length: MOST_SHEETS }, () => ({ rect: new Vector4(), stride: 1 })),
  };
  readonly count = { value: 0 };
  #layers: Layer[] = [];
  #isStale = false;

  follow(sheets: readonly Sheet[], { written }: GroundChange): void {
    const before = this.#layers;
    this.#layers = drawnSheets(sheets).map((sheet, index) => {
      const place = this.places.value[index];
      place?.rect.set(sheet.column, sheet.row, sheet.width, sheet.height);
      if (place) place.stride = 2 ** sheet.level;
      return before[index]?.sheet === sheet
        ? before[index]
        : { sheet, source: sourceOf(sheet), waiting: undefined };
    });
    this.count.value = this.#layers.length;
    for (const { sheet, rect } of written) {
      const layer = this.#layers.find((it) => it.sheet === sheet);
      if (layer?.waiting && layer.waiting.push(rect) > MOST_WAITING) layer.waiting = undefined;
    }
    this.#makeRoom(this.#layers[0] !== before[0]);
    this.#isStale = true;
  }

  upload(renderer: WebGLRenderer): void {
    const texture = this.texture.value;
    if (!texture) return;
    // After a lost context this makes it again, empty.
    renderer.initTexture(texture);
    if (!this.#isStale) return;
    this.#isStale = false;
    for (const [index, layer] of this.#layers.entries()) {
      for (const { column, row, width, height } of layer.waiting ?? [{ ...layer.sheet, column: 0, row: 0 }]) {
        const region = new Box2(new Vector2(column, row), new Vector2(column + width, row + height));
        renderer.copyTextureToTexture(layer.source, texture, region, new Vector3(column, row, index));
      }
      layer.waiting = [];
    }
  }

  dispose(): void {
    this.#layers = [];
    this.count.value = 0;
    this.#makeRoom(true);
  }

  /** It only grows, until the overview is another. */
  #makeRoom(afresh: boolean): void {
    const [overview, ...windows] = this.#layers;
    const held = afresh ? undefined : this.texture.value?.image;
    const width = Math.max(held?.width ?? 0, ...this.#layers.map(({ sheet }) => sheet.width));
    const height = Math.max(held?.height ?? 0, ...this.#layers.map(({ sheet }) => sheet.height));
    // Once there is one window, the others soon follow.
    const depth = overview && windows.length > 0 ? Math.min(overview.sheet.level + 1, MOST_SHEETS) : 1;
    if (held?.width === width && held.height === height && held.depth >= depth) return;
    this.texture.value?.dispose();
    this.texture.value = null;
    if (!overview) return;
    const texture = new DataArrayTexture(null, width, height, depth);
    texture.format = overview.source.format;
    texture.type = overview.source.type;
    texture.source.dataReady = false;
    texture.needsUpdate = true;
    texture.onUpdate = () => {
      for (const layer of this.#layers) layer.waiting = undefined;
      this.#isStale = true;
    };
    this.texture.value = texture;
  }
}

function sourceOf(sheet: Sheet): DataTexture {
  return "heights" in sheet
    ? new DataTexture(sheet.heights, sheet.width, sheet.height, RedFormat, FloatType)
    : new DataTexture("texels" in sheet ? sheet.texels : sheet.forest, sheet.width, sheet.height);
}
