import { Box3, type BufferGeometry, type Material, Sphere, Texture } from "three";

/** What one draw call draws. */
export interface Piece {
  readonly geometry: BufferGeometry;
  readonly material: Material;
  /** How many of its first corners cast a shadow, if not all. */
  readonly casting?: number;
}

/** How a model is drawn within a distance of the eye. */
export interface Tier {
  readonly pieces: readonly Piece[];
  /** In multiples of the quality's `smallScatterReach`, so that a lower quality coarsens sooner. */
  readonly until: number;
  readonly castsShadow: boolean;
}

/** Every model's last tier begins by here. */
export const HORIZON = 10;

export interface Appearance {
  /** Nearest first. The last has no end. */
  readonly tiers: readonly Tier[];
  /** With nothing that varies by copy: for thumbnails, bounds and picking. */
  readonly plain: readonly Piece[];
  /** The share by which a copy may be taller or shorter. */
  readonly stretch?: number;
  /** Too thin to aim at, so a ray meets its bounds instead. */
  readonly wispy?: boolean;
}

/** The look of something with one level of detail. */
export function appearanceOf(pieces: readonly Piece[]): Appearance {
  const tiers = [
    { pieces, until: HORIZON, castsShadow: true },
    { pieces, until: Infinity, castsShadow: false },
  ];
  return { tiers, plain: pieces };
}

/** Something that can stand on the ground. It owns its look's geometries, materials and textures. */
export class Model {
  /** Undefined while it loads. */
  look: Appearance | undefined;
  readonly bounds = new Box3();
  /** Metres from its origin to its farthest corner. */
  radius = 0;

  constructor(look?: Appearance) {
    if (look) this.setAppearance(look);
  }

  setAppearance(look: Appearance): void {
    this.look = look;
    for (const { geometry } of look.plain) {
      geometry.computeBoundingBox();
      if (geometry.boundingBox) this.bounds.union(geometry.boundingBox);
    }
    const { center, radius } = this.bounds.getBoundingSphere(new Sphere());
    this.radius = (center.length() + radius) * (1 + (look.stretch ?? 0));
  }

  dispose(): void {
    if (!this.look) return;
    const pieces = [...this.look.plain, ...this.look.tiers.flatMap((tier) => tier.pieces)];
    for (const { geometry, material } of new Set(pieces)) {
      geometry.dispose();
      material.dispose();
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
    }
  }
}
