import { Box3, MathUtils, type Vector3 } from "three";
import { seeded } from "../random.ts";
import type { Face, MeshBuilder, Palette, Style } from "./mesh-builder.ts";
import { around, blob, centreOf, type Knot, onBlob, twoSided, UP } from "./solids.ts";

/** A ball of leaves. One with `seeds` is on some copies only. */
export interface Clump {
  readonly knot: Knot;
  readonly seeds?: Style["seeds"];
}

export interface Leaves {
  readonly palette: Palette;
  /** Metres that they tremble in the wind. */
  readonly flutter: number;
  /** Single leaves break a clump's outline: their length, and how many for each metre of its radius. */
  readonly length: number;
  readonly count: number;
  /** Above 0 they point up, and below 0 they hang. */
  readonly rise: number;
}

/** The turn from one leaf to the next that spreads any number evenly. */
const GOLDEN_TURN = 0.382;

/** Clumps of leaves that shade one another, lit as one soft mass with facets. */
export class Foliage {
  readonly #clumps: readonly Clump[];
  readonly #leaves: Leaves;
  readonly #bounds = new Box3();

  constructor(clumps: readonly Clump[], leaves: Leaves) {
    [this.#clumps, this.#leaves] = [clumps, leaves];
    this.#bounds.setFromPoints(clumps.flatMap(({ knot }) => blob(knot, false).flat()));
  }

  /** Clumps of a radius over `fineAbove` get four times the faces. */
  addClumps(builder: MeshBuilder, fineAbove = Infinity): MeshBuilder {
    for (const clump of this.#clumps) {
      builder.add(blob(clump.knot, clump.knot[3] > fineAbove), this.styleOf(clump));
    }
    return builder;
  }

  addLeaves(builder: MeshBuilder): MeshBuilder {
    builder.beginTrimmings();
    for (const [index, clump] of this.#clumps.entries()) {
      const style = this.styleOf(clump);
      const random = seeded(index);
      const count = Math.round(this.#leaves.count * clump.knot[3]);
      for (let leaf = 0; leaf < count; leaf++) {
        const height = MathUtils.lerp(0.95, -0.45, (leaf + 0.5) / count);
        const way = around(leaf * GOLDEN_TURN + random(0, 0.1), Math.sqrt(1 - height ** 2), height);
        const foot = onBlob(clump.knot, way.clone().multiplyScalar(0.96));
        if (this.#occlusion(foot, clump) > 0.6) continue;
        const lighter = random(0.08, 0.24);
        // Lit as the clump under it is, from either side.
        builder.add(twoSided(this.#leaf(foot, way, random(-0.9, 0.9))), {
          ...style,
          mottle: 0,
          shade: (corner) => style.shade(corner, way) + lighter,
          normal: (corner) => style.normal?.(corner, way) ?? way,
        });
      }
    }
    return builder;
  }

  styleOf(clump: Clump): Style {
    const { min, max } = this.#bounds;
    const centre = centreOf(clump.knot);
    const outward = (corner: Vector3) => corner.clone().sub(centre).normalize();
    return {
      palette: this.#leaves.palette,
      flutter: this.#leaves.flutter,
      mottle: 0.05,
      seeds: clump.seeds,
      clump: { centre, freedom: 0.75 },
      shade: (corner, facing) => {
        const height = MathUtils.inverseLerp(min.y, max.y, corner.y);
        const lit = 0.34 + 0.38 * height + 0.16 * outward(corner).y + 0.08 * facing.y;
        return lit - 0.25 * this.#occlusion(corner, clump);
      },
      normal: (corner, facing) => outward(corner).lerp(facing, 0.65).addScaledVector(UP, 0.35).normalize(),
    };
  }

  #leaf(foot: Vector3, way: Vector3, twist: number): Face[] {
    const { length, rise } = this.#leaves;
    const uphill = UP.clone().projectOnPlane(way).normalize().applyAxisAngle(way, twist);
    const along = way.clone().addScaledVector(uphill, rise).setLength(length);
    const across = way
      .clone()
      .cross(uphill)
      .setLength(0.3 * length);
    const at = (out: number, side: number) =>
      foot.clone().addScaledVector(along, out).addScaledVector(across, side);
    return [
      [at(-0.4, 0), at(0.25, 1), at(0.75, 0)],
      [at(-0.4, 0), at(0.75, 0), at(0.25, -1)],
    ];
  }

  /** From 0 in the open to 1 in a crevice between clumps. */
  #occlusion(corner: Vector3, own: Clump): number {
    let covered = 0;
    for (const { knot, seeds } of this.#clumps) {
      if (knot === own.knot || seeds) continue;
      const nearness = 1 - MathUtils.smoothstep(corner.distanceTo(centreOf(knot)) / knot[3], 0.75, 1.35);
      covered += nearness * (knot[1] > corner.y ? 0.8 : 0.35);
    }
    return Math.min(covered, 1);
  }
}
