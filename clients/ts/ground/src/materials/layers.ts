import type { Material } from "@spawnite/client";
import { MathUtils, type WebGLRenderer } from "three";
import { mayFilterAnisotropically } from "../frame/gpu.ts";
import type { PartContext } from "../frame/part.ts";
import type { QualityLevel } from "../frame/quality.ts";
import {
  type ImageRole,
  type ImageSource,
  type LayerSources,
  loadImage,
  sourcesOf,
  texelsOf,
} from "./images.ts";
import { type Layer, LayerArrays } from "./layer-arrays.ts";
import { type LayerTexels, packLayer } from "./texels.ts";

const MOST_LAYERS = 16;
/** Texels along a side of a built-in's layer, and the most for one of the game's own. */
const SMALL_SIDE = 512;
const LARGEST_SIDE = 2048;

/** What stands for a layer's index where a material has none, and where the large ones begin. materials.glsl has the same three. */
export const PLAIN = -1;
const FAILED = -2;
const FIRST_LARGE = 16;

/**
 * The textures of the materials wanted. Alike materials share a layer. Large layers have arrays of their own, so that
 * one photograph does not make each built-in take 16 times the memory.
 */
export class Layers {
  readonly #small = new LayerArrays(0);
  readonly #large = new LayerArrays(FIRST_LARGE);
  readonly uniforms = {
    colourLayers: this.#small.colour,
    detailLayers: this.#small.detail,
    largeColourLayers: this.#large.colour,
    largeDetailLayers: this.#large.detail,
  };
  readonly #context: PartContext;
  readonly #disposed = new AbortController();
  /** The addresses that have failed and been reported. */
  readonly #failed = new Set<string>();
  #layers = new Map<string, Layer>();
  #stale = false;
  #level: QualityLevel | undefined;

  constructor(context: PartContext) {
    this.#context = context;
  }

  get hasLarge(): boolean {
    return this.#large.colour.value !== null;
  }

  /** Loads what these lack, the first ones first, and lets the rest go. */
  want(materials: readonly Material[]): void {
    const old = this.#layers;
    this.#layers = new Map();
    for (const material of materials) {
      const sources = this.#sourcesOf(material);
      const key = JSON.stringify(sources);
      if (!sources || this.#layers.has(key) || this.#layers.size === MOST_LAYERS) continue;
      this.#layers.set(key, old.get(key) ?? this.#load(material.name, sources));
    }
    this.#stale ||= [...old.keys()].some((key) => !this.#layers.has(key));
  }

  indexOf(material: Material): number {
    return this.#layers.get(JSON.stringify(this.#sourcesOf(material)))?.index ?? PLAIN;
  }

  /** Packs what has loaded into the arrays. Returns whether any index may have changed. */
  update(level: QualityLevel, renderer: WebGLRenderer): boolean {
    if (!this.#stale && level === this.#level) return false;
    [this.#stale, this.#level] = [false, level];
    const layers = [...this.#layers.values()];
    const large = layers.filter(({ texels }) => texels && texels.side > SMALL_SIDE);
    const anisotropy =
      level.anisotropy > 1 && mayFilterAnisotropically(renderer.getContext()) ? level.anisotropy : 1;
    this.#small.hold(
      layers.filter((layer) => !large.includes(layer)),
      SMALL_SIDE,
      anisotropy,
    );
    this.#large.hold(large, level.textureSide, anisotropy);
    return true;
  }

  dispose(): void {
    this.#disposed.abort();
    this.#layers.clear();
    this.#small.dispose();
    this.#large.dispose();
  }

  #sourcesOf(material: Material): LayerSources | undefined {
    return sourcesOf(material, this.#context.store.textureSet, this.#context.files);
  }

  #load(name: string, sources: LayerSources): Layer {
    const layer: Layer = { index: PLAIN };
    const arrive = (texels: LayerTexels | undefined) => {
      Object.assign(layer, texels ? { texels } : { index: FAILED });
      this.#stale = true;
    };
    this.#context.waitFor(this.#read(name, sources).then(arrive));
    return layer;
  }

  /** Undefined, having said why, if any image fails. */
  async #read(name: string, { images, greenPointsDown }: LayerSources): Promise<LayerTexels | undefined> {
    const { signal } = this.#disposed;
    // A packed map serves two roles, and is loaded once.
    const loading = new Map<string, Promise<ImageBitmap | undefined>>();
    const load = async ([role, source]: [ImageRole, ImageSource]) => {
      const headers = source.path === undefined ? undefined : this.#context.files?.headers;
      const image =
        loading.get(source.url) ??
        loadImage(source.url, role, { signal, headers }).catch((error) => this.#report(name, source, error));
      loading.set(source.url, image);
      return { role, source, image: await image };
    };
    const wanted = Object.entries(images).filter(([, source]) => source) as [ImageRole, ImageSource][];
    const loaded = await Promise.all(wanted.map(load));
    const longest = Math.max(...loaded.flatMap(({ image }) => [image?.width ?? 0, image?.height ?? 0]));
    const side = MathUtils.clamp(MathUtils.ceilPowerOfTwo(longest), SMALL_SIDE, LARGEST_SIDE);
    const texels: Partial<Record<ImageRole, Uint8Array>> = {};
    for (const { role, source, image } of loaded) {
      try {
        if (image) texels[role] = texelsOf(image, side);
      } catch (error) {
        this.#report(name, source, error);
      }
    }
    for (const { image } of loaded) image?.close();
    return loaded.every(({ role }) => texels[role]) ? packLayer(texels, side, greenPointsDown) : undefined;
  }

  #report(name: string, { url, path }: ImageSource, error: unknown): undefined {
    if (this.#disposed.signal.aborted || this.#failed.has(url)) return;
    this.#failed.add(url);
    const [which, fix] =
      path === undefined
        ? ["built-in texture", "check the connection, and reload"]
        : [`texture "${path}"`, "put a PNG, JPEG or WebP image at that path under public/, and reload"];
    const cause = error instanceof Error ? error.message : String(error);
    this.#context.report(`The ${which} of "${name}" did not load (${cause}): ${fix}.`);
  }
}
