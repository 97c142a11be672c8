import { DataTexture, LinearFilter, RedFormat, Vector4 } from "three";

/** Weights from 0 to 255 at evenly spaced spots, north row first. */
export interface MaskSheet {
  /** The north-west sample's [x, z]. */
  readonly origin: readonly number[];
  /** Metres between samples. */
  readonly step: number;
  readonly columns: number;
  readonly weights: Uint8Array;
}

/** Tints the ground where a mask holds. Of several, the one that was first shown last is drawn. */
export class MaskOverlay {
  readonly uniforms = {
    maskWeights: { value: null as DataTexture | null },
    maskPlace: { value: new Vector4() },
  };
  readonly #sheets = new Map<object, MaskSheet>();
  readonly #redraw: () => void;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
  }

  get isShown(): boolean {
    return this.#sheets.size > 0;
  }

  /** `key` is whose it is. With no sheet, that one is hidden. Show a sheet again after writing to it. */
  show(key: object, sheet: MaskSheet | undefined): void {
    if (sheet) this.#sheets.set(key, sheet);
    else if (!this.#sheets.delete(key)) return;
    this.#upload([...this.#sheets.values()].at(-1));
    this.#redraw();
  }

  dispose(): void {
    this.#sheets.clear();
    this.#upload(undefined);
  }

  #upload(sheet: MaskSheet | undefined): void {
    const { maskWeights, maskPlace } = this.uniforms;
    if (maskWeights.value?.image.data !== sheet?.weights) {
      maskWeights.value?.dispose();
      maskWeights.value = null;
    }
    if (!sheet) return;
    const { origin, step, columns, weights } = sheet;
    const [[x = 0, z = 0], rows] = [origin, weights.length / columns];
    const texture = maskWeights.value ?? new DataTexture(weights, columns, rows, RedFormat);
    texture.minFilter = texture.magFilter = LinearFilter;
    texture.needsUpdate = true;
    maskWeights.value = texture;
    maskPlace.value.set(x - step / 2, z - step / 2, columns * step, rows * step);
  }
}
