// Three carries each decoder, and a bundler copies it beside the game. None is fetched until a model needs it.
import { WebGLRenderer } from "three";
import type { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import type { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

/** A decoder with its workers, made when first needed and ended once no load is using it. */
class Shared<Decoder extends { dispose(): unknown }> {
  readonly #make: () => Promise<Decoder>;
  #decoder: Promise<Decoder> | undefined;
  #users = 0;

  constructor(make: () => Promise<Decoder>) {
    this.#make = make;
  }

  async use<T>(work: (decoder: Decoder) => Promise<T>): Promise<T> {
    this.#decoder ??= this.#make();
    this.#users++;
    let decoder: Decoder | undefined;
    try {
      decoder = await this.#decoder;
      return await work(decoder);
    } finally {
      if (--this.#users === 0) {
        decoder?.dispose();
        this.#decoder = undefined;
      }
    }
  }
}

const draco = new Shared<DRACOLoader>(async () => {
  const { DRACOLoader, DRACO_GLTF_CONFIG } = await import("three/addons/loaders/DRACOLoader.js");
  return new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
});

const ktx2 = new Shared<KTX2Loader>(async () => {
  const { KTX2Loader } = await import("three/addons/loaders/KTX2Loader.js");
  // It asks a renderer which formats the GPU takes, and a model may load before the game's has drawn.
  const probe = new WebGLRenderer();
  const loader = new KTX2Loader().detectSupport(probe);
  probe.dispose();
  probe.forceContextLoss();
  return loader;
});

/** Runs `work` with a loader that can decode these extensions. */
export async function withLoader<T>(
  extensions: readonly string[],
  work: (loader: GLTFLoader) => Promise<T>,
): Promise<T> {
  const [{ GLTFLoader }, { MeshoptDecoder }] = await Promise.all([
    import("three/addons/loaders/GLTFLoader.js"),
    import("three/addons/libs/meshopt_decoder.module.js"),
  ]);
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  const withTextures = () =>
    extensions.includes("KHR_texture_basisu")
      ? ktx2.use((it) => work(loader.setKTX2Loader(it)))
      : work(loader);
  if (!extensions.includes("KHR_draco_mesh_compression")) return withTextures();
  return draco.use((it) => {
    loader.setDRACOLoader(it);
    return withTextures();
  });
}
