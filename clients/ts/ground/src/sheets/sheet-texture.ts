import type { GroundSheet, MaterialSheet, SampleRect } from "@spawnite/client";
import { Box2, DataTexture, FloatType, RedFormat, Vector2, type WebGLRenderer } from "three";

/** Past this many waiting rectangles, as in a hidden tab, one whole upload is cheaper. */
const MOST_WAITING = 256;

/** One sheet on the GPU. It shares the sheet's array, and uploads only what was written. */
export class SheetTexture {
  readonly texture: DataTexture;
  /** The same array, never uploaded itself: three copies rectangles from it straight out of memory. */
  readonly #source: DataTexture;
  #waiting: SampleRect[] = [];

  constructor(sheet: GroundSheet | MaterialSheet) {
    const wrap = () =>
      "heights" in sheet
        ? new DataTexture(sheet.heights, sheet.width, sheet.height, RedFormat, FloatType)
        : new DataTexture(sheet.texels, sheet.width, sheet.height);
    this.#source = wrap();
    this.texture = wrap();
    this.texture.needsUpdate = true;
  }

  markWritten(rect: SampleRect): void {
    if (this.#waiting.push(rect) <= MOST_WAITING) return;
    this.#waiting = [];
    this.texture.needsUpdate = true;
  }

  upload(renderer: Pick<WebGLRenderer, "copyTextureToTexture">): void {
    for (const { column, row, width, height } of this.#waiting) {
      const corner = new Vector2(column, row);
      const region = new Box2(corner, new Vector2(column + width, row + height));
      renderer.copyTextureToTexture(this.#source, this.texture, region, corner);
    }
    this.#waiting.length = 0;
  }

  dispose(): void {
    this.texture.dispose();
  }
}
