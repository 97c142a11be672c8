/** "photographed" is the realistic look. Both are generated. */
export const LOOKS = ["stylised", "photographed"] as const;
export type Look = (typeof LOOKS)[number];
