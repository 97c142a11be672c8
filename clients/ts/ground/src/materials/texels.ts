import type { ImageRole } from "./images.ts";

/** One layer of the two arrays. */
export interface LayerTexels {
  readonly side: number;
  /** sRGB, with occlusion in its alpha. */
  readonly colour: Uint8Array;
  /** The normal's x (right) and y (down), the height, and the roughness. */
  readonly detail: Uint8Array;
}

const MIDDLE = 128;
/** The standard deviation that heights are brought to, so that any two materials contest a seam evenly. */
const HEIGHT_SPREAD = 40;
const MOST_HEIGHT_GAIN = 8;
/** From black to white, as a share of a repeat, for normals that are made from heights. */
const RELIEF = 0.03;

/** Packs RGBA images of one size into a layer. It reuses the bytes of `colour` and `detail`. */
export function packLayer(
  images: Partial<Record<ImageRole, Uint8Array>>,
  side: number,
  greenPointsDown: boolean,
): LayerTexels {
  const level = () => new Uint8Array(side * side * 4).fill(MIDDLE);
  const { colour = level(), detail = level(), normal, height, roughness, occlusion } = images;
  // With no height map, what is lighter is taken to stand higher.
  if (normal || height) writeHeights(height ?? colour, detail);
  if (height && !normal) writeSlopes(detail, side);
  for (let at = 0; at < detail.length; at += 4) {
    if (normal) {
      const green = normal[at + 1] ?? MIDDLE;
      detail[at] = normal[at] ?? MIDDLE;
      detail[at + 1] = greenPointsDown ? green : 255 - green;
    }
    detail[at + 3] = roughness?.[at + 1] ?? 255;
    colour[at + 3] = occlusion?.[at] ?? 255;
  }
  return { side, colour, detail };
}

function writeHeights(grey: Uint8Array, detail: Uint8Array): void {
  let [sum, squares] = [0, 0];
  for (let at = 1; at < grey.length; at += 4) {
    const level = grey[at] ?? 0;
    sum += level;
    squares += level * level;
  }
  const mean = sum / (grey.length / 4);
  const spread = Math.sqrt(Math.max(squares / (grey.length / 4) - mean * mean, 0));
  const gain = Math.min(HEIGHT_SPREAD / spread, MOST_HEIGHT_GAIN);
  const levelled = Uint8ClampedArray.from({ length: 256 }, (_, level) => MIDDLE + (level - mean) * gain);
  for (let at = 1; at < grey.length; at += 4) detail[at + 1] = levelled[grey[at] ?? 0] ?? MIDDLE;
}

function writeSlopes(detail: Uint8Array, side: number): void {
  const heightAt = (x: number, y: number) => detail[(wrap(y, side) * side + wrap(x, side)) * 4 + 2] ?? 0;
  const scale = (RELIEF * side) / 2 / 255;
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const right = (heightAt(x - 1, y) - heightAt(x + 1, y)) * scale;
      const down = (heightAt(x, y - 1) - heightAt(x, y + 1)) * scale;
      const toLevel = 127 / Math.sqrt(right * right + down * down + 1);
      detail[(y * side + x) * 4] = MIDDLE + right * toLevel;
      detail[(y * side + x) * 4 + 1] = MIDDLE + down * toLevel;
    }
  }
}

/** A tiling square of RGBA texels at another side. Both sides are powers of two. */
export function resized(texels: Uint8Array, from: number, to: number): Uint8Array {
  if (from === to) return texels;
  // Bilinear reads are exact for a halving, and would skip texels for more.
  const side = Math.max(to, from / 2);
  const result = new Uint8Array(side * side * 4);
  for (let y = 0; y < side; y++) {
    const v = ((y + 0.5) * from) / side - 0.5;
    const [north, south, down] = [
      wrap(Math.floor(v), from) * from,
      wrap(Math.floor(v) + 1, from) * from,
      v - Math.floor(v),
    ];
    for (let x = 0; x < side; x++) {
      const u = ((x + 0.5) * from) / side - 0.5;
      const west = wrap(Math.floor(u), from);
      const east = wrap(west + 1, from);
      const across = u - Math.floor(u);
      for (let channel = 0; channel < 4; channel++) {
        const upper = mix(texels[(north + west) * 4 + channel], texels[(north + east) * 4 + channel], across);
        const lower = mix(texels[(south + west) * 4 + channel], texels[(south + east) * 4 + channel], across);
        result[(y * side + x) * 4 + channel] = mix(upper, lower, down) + 0.5;
      }
    }
  }
  return resized(result, side, to);
}

const wrap = (index: number, side: number) => index & (side - 1);
const mix = (one = 0, other = 0, share = 0) => one + (other - one) * share;
