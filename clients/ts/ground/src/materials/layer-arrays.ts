import {
  type ColorSpace,
  DataArrayTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
} from "three";
import { type LayerTexels, resized } from "./texels.ts";

export interface Layer {
  /** Its place in the arrays once it has loaded. */
  index: number;
  texels?: LayerTexels;
}

/** A colour and a detail array, whose layers are all as large as the largest. */
export class LayerArrays {
  readonly colour = { value: null as DataArrayTexture | null };
  readonly detail = { value: null as DataArrayTexture | null };
  readonly #firstIndex: number;
  #layers: readonly Layer[] = [];
  #side = 0;
  #anisotropy = 1;

  constructor(firstIndex: number) {
    this.#firstIndex = firstIndex;
  }

  /** Holds those of some layers that have loaded. It uploads nothing if they are the ones that it has. */
  hold(layers: readonly Layer[], mostSide: number, anisotropy: number): void {
    const loaded = layers.filter(({ texels }) => texels);
    const side = Math.min(Math.max(0, ...loaded.map(({ texels }) => texels?.side ?? 0)), mostSide);
    const isSame = loaded.length === this.#layers.length && loaded.every((it) => this.#layers.includes(it));
    if (isSame && side === this.#side && anisotropy === this.#anisotropy) return;
    [this.#layers, this.#side, this.#anisotropy] = [loaded, side, anisotropy];
    const bytes = side * side * 4;
    const [colour, detail] = [new Uint8Array(loaded.length * bytes), new Uint8Array(loaded.length * bytes)];
    for (const [index, layer] of loaded.entries()) {
      const { texels } = layer;
      if (!texels) continue;
      const part = (all: Uint8Array) => all.subarray(index * bytes, (index + 1) * bytes);
      part(colour).set(resized(texels.colour, texels.side, side));
      part(detail).set(resized(texels.detail, texels.side, side));
      layer.index = this.#firstIndex + index;
      // So that memory holds one copy, and no earlier array.
      layer.texels =
        texels.side === side
          ? { side, colour: part(colour), detail: part(detail) }
          : { side: texels.side, colour: texels.colour.slice(), detail: texels.detail.slice() };
    }
    this.dispose();
    this.colour.value = this.#arrayOf(colour, SRGBColorSpace);
    this.detail.value = this.#arrayOf(detail, NoColorSpace);
  }

  dispose(): void {
    this.colour.value?.dispose();
    this.detail.value?.dispose();
  }

  #arrayOf(texels: Uint8Array, colorSpace: ColorSpace): DataArrayTexture | null {
    if (texels.length === 0) return null;
    const texture = new DataArrayTexture(texels, this.#side, this.#side, this.#layers.length);
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.magFilter = LinearFilter;
    texture.minFilter = LinearMipmapLinearFilter;
    return Object.assign(texture, {
      colorSpace,
      anisotropy: this.#anisotropy,
      generateMipmaps: true,
      needsUpdate: true,
    });
  }
}
