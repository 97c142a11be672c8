// Three ships this module with no types.
declare module "three/addons/libs/meshopt_simplifier.module.js" {
  type Simplified = [indices: Uint32Array, error: number];
  export const MeshoptSimplifier: {
    readonly ready: Promise<void>;
    generatePositionRemap(positions: Float32Array, stride: number): Uint32Array;
    getScale(positions: Float32Array, stride: number): number;
    simplifyWithAttributes(
      indices: Uint32Array,
      positions: Float32Array,
      stride: number,
      attributes: Float32Array,
      attributeStride: number,
      weights: number[],
      locks: Uint8Array | null,
      targetCount: number,
      targetError: number,
      flags: ("ErrorAbsolute" | "Permissive" | "Prune")[],
    ): Simplified;
    simplifySloppy(
      indices: Uint32Array,
      positions: Float32Array,
      stride: number,
      locks: Uint8Array | null,
      targetCount: number,
      targetError: number,
    ): Simplified;
  };
}
