import { BufferAttribute, BufferGeometry, Color, MathUtils, Triangle, Vector3 } from "three";
import { seeded } from "../random.ts";

/** Corners anticlockwise, seen from outside. */
export type Face = readonly [Vector3, Vector3, Vector3];

/** Colours from deepest shade to full light. */
type Ramp = readonly string[];

export interface Palette {
  readonly usual: Ramp;
  /** What a few copies turn to. */
  readonly rare?: Ramp;
}

/** How a part of a model is painted, and how it differs from copy to copy. */
export interface Style {
  readonly palette: Palette;
  /** Where a corner lies on the ramp, from 0 to 1: the baked light. */
  shade(corner: Vector3, facing: Vector3): number;
  /** How much one face's shade may differ from the next one's. */
  readonly mottle?: number;
  /** The normal to light a corner by, if not its face's. */
  normal?(corner: Vector3, facing: Vector3): Vector3;
  /** Each copy shifts and resizes the part about this point, by `freedom` from 0 to 1. */
  readonly clump?: { readonly centre: Vector3; readonly freedom: number };
  /** Metres that it trembles in the wind. */
  readonly flutter?: number;
  /** Only copies whose seed is in this range have the part. */
  readonly seeds?: readonly [from: number, to: number];
}

/** The attributes that vary.glsl reads beside three's own, and their sizes. */
const SIZES = { position: 3, normal: 3, color: 3, rareColor: 3, clump: 4, habit: 4 };
type Corner = Record<keyof typeof SIZES, number[]>;

/** A vertex-coloured model in the making. */
export class MeshBuilder {
  readonly #corners: Corner[] = [];
  /** Corners before this one cast shadows. */
  casting = Infinity;
  readonly #random = seeded(1);
  readonly #swayAt: (height: number) => number;

  /** At `height`, the wind moves it `sway` metres. */
  constructor(height = 1, sway = 0) {
    this.#swayAt = (y) => sway * (Math.max(y, 0) / height) ** 2;
  }

  add(faces: readonly Face[], style: Style): this {
    const { palette, mottle = 0, clump, flutter = 0, seeds = [0, 1] } = style;
    const [usual, rare] = [coloursOf(palette.usual), coloursOf(palette.rare ?? palette.usual)];
    for (const face of faces) {
      const facing = Triangle.getNormal(...face, new Vector3());
      const patch = this.#random(-mottle, mottle);
      for (const corner of face) {
        const shade = style.shade(corner, facing) + patch;
        this.#corners.push({
          position: corner.toArray(),
          normal: (style.normal?.(corner, facing) ?? facing).toArray(),
          color: colourAt(usual, shade),
          rareColor: colourAt(rare, shade),
          clump: clump ? [...clump.centre.toArray(), clump.freedom] : [0, 0, 0, 0],
          habit: [this.#swayAt(corner.y), flutter, ...seeds],
        });
      }
    }
    return this;
  }

  /** What is added from now on is too fine to cast a shadow, which would only speckle the rest. */
  beginTrimmings(): void {
    this.casting = this.#corners.length;
  }

  /** With every part that any copy has. */
  geometry(): BufferGeometry {
    return geometryOf(this.#corners);
  }

  /** With the parts of a copy whose seed is 0. */
  plainGeometry(): BufferGeometry {
    return geometryOf(this.#corners.filter(({ habit }) => habit[2] === 0));
  }
}

function geometryOf(corners: readonly Corner[]): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const name of Object.keys(SIZES) as (keyof Corner)[]) {
    const values = new Float32Array(corners.length * SIZES[name]);
    for (const [index, corner] of corners.entries()) values.set(corner[name], index * SIZES[name]);
    geometry.setAttribute(name, new BufferAttribute(values, SIZES[name]));
  }
  return geometry;
}

const coloursOf = (ramp: Ramp) => ramp.map((colour) => new Color(colour));

function colourAt(ramp: readonly Color[], shade: number): number[] {
  const along = MathUtils.clamp(shade, 0, 1) * (ramp.length - 1);
  const [darker = new Color(), lighter = darker] = ramp.slice(Math.floor(along));
  return darker
    .clone()
    .lerp(lighter, along % 1)
    .toArray();
}
