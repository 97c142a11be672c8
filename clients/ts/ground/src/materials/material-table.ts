import type { Material } from "@spawnite/client";
import {
  Color,
  DataTexture,
  FloatType,
  MathUtils,
  RGBAFormat,
  SRGBColorSpace,
  type WebGLRenderer,
} from "three";
import type { PartContext } from "../frame/part.ts";
import type { Preview } from "../preview.ts";
import { Layers } from "./layers.ts";
import glsl from "./materials.glsl?raw";

/** A map may hold numbers that a shader's 32 bits would turn into 0 or infinity. */
const LEAST_DIVISOR = 1e-4;
const MOST_SCROLL = 1e4;
/** A cell names its material in one byte. */
const MOST_MATERIALS = 256;
const TEXELS_EACH = 7;

/** Each material's settings as a row of a texture, which materials.glsl reads, and its layers. */
export class MaterialTable {
  static readonly glsl = glsl;
  readonly uniforms;
  readonly #context: PartContext;
  readonly #preview: Preview;
  readonly #layers: Layers;
  readonly #rows = new Float32Array(MOST_MATERIALS * TEXELS_EACH * 4);
  readonly #texture = new DataTexture(this.#rows, TEXELS_EACH, MOST_MATERIALS, RGBAFormat, FloatType);
  #materials: readonly Material[] | undefined;
  #held: string | undefined;
  #previewed: Material | undefined;
  #stale = true;

  constructor(context: PartContext, preview: Preview) {
    [this.#context, this.#preview, this.#layers] = [context, preview, new Layers(context)];
    this.uniforms = { materialTable: { value: this.#texture }, ...this.#layers.uniforms };
  }

  /** Whether any layer is in the arrays of large ones. */
  get hasLargeLayers(): boolean {
    return this.#layers.hasLarge;
  }

  /** Starts loading the textures of the materials in use, and of the one in hand. */
  follow(): void {
    const { materials } = this.#context.store;
    const held = this.#preview.fill?.material ?? this.#preview.held;
    if (materials === this.#materials && held === this.#held) return;
    this.#materials = materials;
    this.#held = held;
    this.#stale = true;
    this.#want(materials, held);
  }

  update(renderer: WebGLRenderer): void {
    this.follow();
    const repacked = this.#layers.update(this.#context.frame.level, renderer);
    if (repacked || this.#stale || this.#previewed !== this.#preview.material) this.#write();
  }

  dispose(): void {
    this.#layers.dispose();
    this.#texture.dispose();
  }

  #want(materials: readonly Material[], held: string | undefined): void {
    this.#layers.want([
      ...materials.filter(({ inUse }) => inUse),
      ...materials.filter(({ name }) => name === held),
    ]);
  }

  #write(): void {
    [this.#stale, this.#previewed] = [false, this.#preview.material];
    for (const [index, saved] of this.#context.store.materials.slice(0, MOST_MATERIALS).entries()) {
      const shown = saved.name === this.#previewed?.name ? this.#previewed : saved;
      this.#rows.set(rowOf(shown, saved, this.#layers.indexOf(saved)), index * TEXELS_EACH * 4);
    }
    this.#texture.needsUpdate = true;
  }
}

function rowOf(shown: Material, saved: Material, layer: number): number[] {
  const { animate, cover } = shown;
  const [tint, savedTint] = [tintOf(shown), tintOf(saved)];
  // A swatch comes tinted, so a tint being previewed is swapped in.
  const retinted = (colour: string) =>
    new Color(colour).toArray().map((value, at) => (value * (tint[at] ?? 1)) / (savedTint[at] ?? 1));
  const bladeColour =
    cover?.colour === saved.swatch ? retinted(cover.colour) : new Color(cover?.colour).toArray();
  const scroll = (axis: number) => MathUtils.clamp(animate?.scroll?.[axis] ?? 0, -MOST_SCROLL, MOST_SCROLL);
  const isCraggy = shown.texture === null && (shown.builtIn === "rock" || shown.builtIn === "cliff");
  return [
    [...tint, layer],
    // The shader multiplies the roughness by its map.
    [...retinted(saved.swatch), shown.roughnessTexture && layer >= 0 ? 1 : shown.roughness],
    [Math.max(shown.tile, LEAST_DIVISOR), shown.bumps, shown.sharpness, Number(isCraggy)],
    [shown.rotate, shown.hexTiling, shown.wet, shown.builtIn === "grid"].map(Number),
    [scroll(0), scroll(1), animate?.frames ?? 1, Math.max(animate?.frameTime ?? 0.1, LEAST_DIVISOR)],
    [...bladeColour, cover?.height ?? 0],
    [cover?.density ?? 0, Number(cover?.sway ?? false), Number(shown.builtIn === "mud"), 0],
  ].flat();
}

/** What multiplies the linear colour. The amount is mixed in sRGB, as the daemon mixes a swatch's. */
function tintOf({ tint, tintAmount }: Material): number[] {
  const { r, g, b } = new Color(tint).convertLinearToSRGB().lerp(new Color(1, 1, 1), 1 - tintAmount);
  return new Color()
    .setRGB(r, g, b, SRGBColorSpace)
    .toArray()
    .map((value) => Math.max(value, 1e-4));
}
