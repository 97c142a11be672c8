import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, RepeatWrapping } from "three";
import glsl from "./noise.glsl?raw";

const SIDE = 128;
/** Each octave's bumps along a side, and its weight. */
const OCTAVES = [
  [8, 0.62],
  [16, 0.3],
  [32, 0.15],
] as const;

/** Four unrelated channels of smooth noise that tiles. A lookup is far cheaper than hashing in a shader. */
export class Noise {
  static readonly glsl = glsl;
  readonly uniforms = { noiseMap: { value: noiseTexture() } };

  dispose(): void {
    this.uniforms.noiseMap.value.dispose();
  }
}

/** Made once, for the ground and the sky alike. */
let texels: Uint8ClampedArray | undefined;

function noiseTexture(): DataTexture {
  texels ??= noiseTexels();
  const texture = new DataTexture(new Uint8Array(texels.buffer), SIDE, SIDE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

function noiseTexels(): Uint8ClampedArray {
  const sums = new Float64Array(SIDE * SIDE * 4).fill(0.5);
  for (const [bumps, weight] of OCTAVES) {
    for (let channel = 0; channel < 4; channel++) {
      const noise = gradientNoise(bumps, channel + bumps * 4);
      for (let at = 0; at < SIDE * SIDE; at++) {
        const value = noise(((at % SIDE) / SIDE) * bumps, (Math.floor(at / SIDE) / SIDE) * bumps);
        sums[at * 4 + channel] = (sums[at * 4 + channel] ?? 0) + weight * value;
      }
    }
  }
  return new Uint8ClampedArray(sums.map((sum) => 255 * sum));
}

function gradientNoise(period: number, seed: number): (x: number, y: number) => number {
  const angles = Array.from({ length: period * period }, (_, at) => {
    const key = Math.imul((at % period) + 64 * Math.floor(at / period) + 4096 * seed, 0x9e3779b1);
    return Math.imul(key ^ (key >>> 15), 0x85ebca6b) * (Math.PI / 2 ** 31);
  });
  const [easts, souths] = [angles.map(Math.cos), angles.map(Math.sin)];
  const slope = (x: number, y: number, column: number, row: number) => {
    const at = (column % period) + period * (row % period);
    return (easts[at] ?? 0) * (x - column) + (souths[at] ?? 0) * (y - row);
  };
  return (x, y) => {
    const west = Math.floor(x);
    const north = Math.floor(y);
    const across = MathUtils.smootherstep(x, west, west + 1);
    return MathUtils.lerp(
      MathUtils.lerp(slope(x, y, west, north), slope(x, y, west + 1, north), across),
      MathUtils.lerp(slope(x, y, west, north + 1), slope(x, y, west + 1, north + 1), across),
      MathUtils.smootherstep(y, north, north + 1),
    );
  };
}
