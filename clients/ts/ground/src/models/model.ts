import {
  type AnimationClip,
  Box3,
  type BufferGeometry,
  type IUniform,
  type Material,
  Mesh,
  type Object3D,
  Sphere,
  Texture,
  type WebGLRenderer,
} from "three";

/** What one draw call draws. */
export interface Piece {
  readonly geometry: BufferGeometry;
  readonly material: Material;
  /** How many of its first corners cast a shadow, if not all. */
  readonly casting?: number;
  /** The corners from this one on are a coarser copy, which casts the shadow and is not seen. */
  readonly shadowFrom?: number;
  /** What it shows, if it is a square that turns to the eye. */
  readonly impostor?: Impostor;
}

/** Pictures of a model from all round. */
export interface Impostor {
  readonly uniforms: Readonly<Record<string, IUniform>>;
  /** Draws the pictures, unless this renderer has them. */
  prepare(renderer: WebGLRenderer): void;
  dispose(): void;
}

/** A model as its file has it, and the animation that it plays at rest. */
export interface Idle {
  readonly scene: Object3D;
  readonly clip: AnimationClip;
}

/** How a model is drawn within a distance of the eye. */
export interface Tier {
  readonly pieces: readonly Piece[];
  /** In multiples of the quality's `smallScatterReach`, so that a lower quality coarsens sooner. */
  readonly until: number;
  readonly castsShadow: boolean;
}

/** Where a model with no other use for distance stops casting a shadow. */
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
  /** How many times as far each tier lasts for a prop, which is looked at more closely than scatter. */
  readonly propRange?: number;
  readonly idle?: Idle;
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
    this.bounds.makeEmpty();
    for (const { geometry } of look.plain) {
      geometry.computeBoundingBox();
      if (geometry.boundingBox) this.bounds.union(geometry.boundingBox);
    }
    const { center, radius } = this.bounds.getBoundingSphere(new Sphere());
    this.radius = (center.length() + radius) * (1 + (look.stretch ?? 0));
  }

  dispose(): void {
    if (this.look) disposeOf(this.look);
  }
}

export function piecesOf({ plain, tiers }: Appearance): Piece[] {
  return [...new Set([...plain, ...tiers.flatMap(({ pieces }) => pieces)])];
}

export function disposeOf(look: Appearance): void {
  look.idle?.scene.traverse((object) => object instanceof Mesh && object.geometry.dispose());
  for (const { geometry, material, impostor } of piecesOf(look)) {
    geometry.dispose();
    material.dispose();
    impostor?.dispose();
    for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
  }
}
