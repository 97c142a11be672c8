import type { GameFiles, Material, TextureSet } from "@spawnite/client";
import { textureUrls } from "@spawnite/textures";

/** `detail` is a built-in's normals and heights together. */
export type ImageRole = "colour" | "detail" | "normal" | "height" | "roughness" | "occlusion";

export interface ImageSource {
  readonly url: string;
  /** Under the public folder, if it is the game's own. */
  readonly path?: string;
}

/** All that decides a layer's texels. */
export interface LayerSources {
  readonly images: Partial<Record<ImageRole, ImageSource>>;
  readonly greenPointsDown: boolean;
}

/** A material's images, or undefined where it draws in its plain colour. */
export function sourcesOf(
  material: Material,
  set: TextureSet | undefined,
  files?: GameFiles,
): LayerSources | undefined {
  if (!set || set === "flat") return undefined;
  const builtIn = textureUrls(material.builtIn, set);
  // With no `files`, the page is the game's own, which serves its public folder.
  const own = (path: string | null | undefined) =>
    path ? { url: files?.url(path) ?? path, path } : undefined;
  const colour = own(material.texture) ?? (builtIn && { url: builtIn.colour });
  const [normal, height] = [own(material.normalTexture), own(material.heightTexture)];
  const detail = builtIn && !normal && !height ? { url: builtIn.detail } : undefined;
  const [roughness, occlusion] = [own(material.roughnessTexture), own(material.occlusionTexture)];
  const images = { colour, detail, normal, height, roughness, occlusion };
  return colour && { images, greenPointsDown: material.normalConvention === "directx" };
}

/** The address of a material's colour texture, untinted, or undefined where it has none. */
export function materialImage(material: Material, set: TextureSet | undefined, files?: GameFiles) {
  return sourcesOf(material, set, files)?.images.colour?.url;
}

/** Only a colour goes through its file's colour profile, which would bend the others' numbers. */
export async function loadImage(url: string, role: ImageRole, request: RequestInit): Promise<ImageBitmap> {
  const reply = await fetch(url, request);
  if (!reply.ok) throw new Error(reply.status === 404 ? "there is no such file" : `HTTP ${reply.status}`);
  const colorSpaceConversion = role === "colour" ? "default" : "none";
  return createImageBitmap(await reply.blob(), { colorSpaceConversion }).catch(() => {
    throw new Error("it is not an image that this browser reads");
  });
}

/** An image's RGBA texels, stretched to a square. */
export function texelsOf(image: ImageBitmap, side: number): Uint8Array {
  const canvas = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new Error("this browser has no canvas to read it with");
  canvas.imageSmoothingQuality = "high";
  canvas.drawImage(image, 0, 0, side, side);
  return new Uint8Array(canvas.getImageData(0, 0, side, side).data.buffer);
}
