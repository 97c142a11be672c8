import type { GroundChange, GroundSheet, MaterialSheet } from "@spawnite/client";
import { DataTexture, FloatType, RedFormat, type Texture, Vector2, type WebGLRenderer } from "three";
import { PatchedTexture } from "./patched-texture.ts";

type Sheet = GroundSheet | MaterialSheet;

/** The uniforms of one sheet: its texture, and its `Sheet` struct. */
const slot = () => ({
  texture: { value: null as Texture | null },
  place: { value: { corner: new Vector2(), samples: new Vector2(), stride: 1 } },
});

/** One channel's sheets as textures: the coarsest, which covers the map, and the finest. */
export class SheetPair {
  readonly overview = slot();
  readonly detail = slot();
  readonly #textures = new Map<object, PatchedTexture>();
  #written = false;

  follow(sheets: readonly Sheet[], { written }: GroundChange): void {
    const [overview, detail] = [sheets.at(-1), sheets.length > 1 ? sheets[0] : undefined];
    for (const [sheet, texture] of this.#textures) {
      if (sheet === overview || sheet === detail) continue;
      texture.dispose();
      this.#textures.delete(sheet);
    }
    for (const { sheet, rect } of written) this.#textures.get(sheet)?.markWritten(rect);
    this.#written ||= written.length > 0;
    this.#bind(this.overview, overview);
    this.#bind(this.detail, detail);
  }

  upload(renderer: WebGLRenderer): void {
    if (!this.#written) return;
    this.#written = false;
    for (const texture of this.#textures.values()) texture.upload(renderer);
  }

  dispose(): void {
    for (const texture of this.#textures.values()) texture.dispose();
    this.#textures.clear();
  }

  #bind({ texture, place }: ReturnType<typeof slot>, sheet: Sheet | undefined): void {
    place.value.corner.set(sheet?.column ?? 0, sheet?.row ?? 0);
    place.value.samples.set(sheet?.width ?? 0, sheet?.height ?? 0);
    place.value.stride = 2 ** (sheet?.level ?? 0);
    if (sheet && !this.#textures.has(sheet))
      this.#textures.set(sheet, new PatchedTexture(() => textureOf(sheet)));
    texture.value = (sheet && this.#textures.get(sheet)?.texture) ?? null;
  }
}

function textureOf(sheet: Sheet): DataTexture {
  return "heights" in sheet
    ? new DataTexture(sheet.heights, sheet.width, sheet.height, RedFormat, FloatType)
    : new DataTexture(sheet.texels, sheet.width, sheet.height);
}
