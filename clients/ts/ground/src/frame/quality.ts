export const QUALITIES = ["minimum", "low", "medium", "high"] as const;
export type Quality = (typeof QUALITIES)[number];

/** What a quality level draws. Reaches are metres from the eye. */
export interface QualityLevel {
  /** Turned cells, bent seams and macro variation. */
  readonly varied: boolean;
  /** Of the most blades that a patch holds. */
  readonly bladeShare: number;
  readonly bladeReach: number;
  readonly wind: boolean;
  /** For bushes and tufts. Trees and rocks are drawn at every distance. */
  readonly smallScatterReach: number;
  /** Texels along a side of each of the sun's cascades; 0 for no shadows. */
  readonly shadowTexels: number;
  readonly anisotropy: number;
  /** The most texels along a side of a game's own texture. */
  readonly textureSide: number;
}

const level = (
  varied: boolean,
  [bladeShare, bladeReach]: [number, number],
  smallScatterReach: number,
  shadowTexels: number,
  [textureSide, anisotropy]: [number, number],
): QualityLevel => ({
  varied,
  bladeShare,
  bladeReach,
  wind: varied,
  smallScatterReach,
  shadowTexels,
  anisotropy,
  textureSide,
});

export const LEVELS: Readonly<Record<Quality, QualityLevel>> = {
  minimum: level(false, [0, 0], 20, 0, [512, 1]),
  low: level(false, [0.3, 12], 30, 1024, [1024, 1]),
  medium: level(true, [0.75, 28], 45, 1536, [2048, 4]),
  high: level(true, [1, 28], 60, 2048, [2048, 8]),
};
