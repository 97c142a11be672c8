import { DoubleSide, Matrix3, Matrix4, Mesh, MeshBasicMaterial, type Ray, Raycaster, Vector3 } from "three";
import type { Model } from "../model.ts";
import { isSamePlacement, matrixOf, millimetres, type Placement, seedOf, stretchOf } from "../placement.ts";

const LONG_AGO = -1e6;

const point = new Vector3();
const linear = new Matrix3();
const inverse = new Matrix4();
const raycaster = new Raycaster();
const probe = new Mesh(undefined, new MeshBasicMaterial({ side: DoubleSide }));

/** As a draw distance: that of bushes and tufts at the quality in use. */
export const SMALL_SCATTER_REACH = -1;
/** The same: as far as the store holds scatter, which on a small map is to the horizon. */
export const TREE_REACH = -2;

/** What a copy needs of the batch that draws it. */
export interface CopyBatch {
  add(copy: ModelInstance): void;
  write(copy: ModelInstance): void;
  remove(copy: ModelInstance): void;
}

/** One standing copy of a model. */
export class ModelInstance<S extends Placement = Placement> {
  readonly model: Model;
  /** The metres from the eye by which it has shrunk away, or 0 if it never does. */
  readonly drawDistance: number;
  placement: S;
  /** It grows in as soon as its model is there. */
  sprouting = false;
  /** When it begins to grow, on the wall clock. */
  born = LONG_AGO;
  /** What draws it now, and its place there. Only a batch writes these. */
  batch: CopyBatch | undefined;
  slot = 0;

  constructor(model: Model, placement: S, drawDistance = 0) {
    this.model = model;
    this.placement = placement;
    this.drawDistance = drawDistance;
  }

  get seed(): number {
    return seedOf(this.placement);
  }

  /** Its height, as a share of its model's. */
  get stretch(): number {
    return stretchOf(this.placement, this.model.look?.stretch ?? 0);
  }

  /** Its draw distance in metres, or Infinity. */
  goneBy(smallScatterReach: number): number {
    if (this.drawDistance === SMALL_SCATTER_REACH) return smallScatterReach;
    return this.drawDistance > 0 ? this.drawDistance : Infinity;
  }

  moveTo(placement: S): void {
    const isSame = isSamePlacement(this.placement, placement);
    this.placement = placement;
    if (!isSame) this.batch?.write(this);
  }

  matrix(target: Matrix4): Matrix4 {
    const { x, y, z } = this.placement;
    linear.fromArray(matrixOf(this.placement, this.stretch)).transpose();
    return target.setFromMatrix3(linear).setPosition(x, y, z);
  }

  /** The least distance along a ray at which it can be met, or Infinity. */
  nearestAlong(ray: Ray): number {
    const radius = this.model.radius * this.placement.scale;
    if (!this.batch || ray.distanceToPoint(point.copy(this.placement)) > radius) return Infinity;
    return point.distanceTo(ray.origin) - radius;
  }

  /** How far along a ray it is drawn, or Infinity. */
  distanceAlong(ray: Ray): number {
    const { look, bounds } = this.model;
    if (!look || this.nearestAlong(ray) === Infinity) return Infinity;
    const matrix = this.matrix(probe.matrixWorld);
    raycaster.ray.copy(ray);
    if (look.wispy) {
      const hit = raycaster.ray.applyMatrix4(inverse.copy(matrix).invert()).intersectBox(bounds, point);
      return hit?.applyMatrix4(matrix).distanceTo(ray.origin) ?? Infinity;
    }
    const distances = look.plain.map(({ geometry }) => {
      probe.geometry = geometry;
      return raycaster.intersectObject(probe)[0]?.distance ?? Infinity;
    });
    return Math.min(...distances);
  }
}

/** Equal for a scattered instance and for the prop that is made of it. */
export function placementKey(kind: string | undefined, x: number, z: number): string {
  return `${millimetres(x)} ${millimetres(z)} ${kind}`;
}

/** The first of these that a ray meets. */
export function firstHit<C extends ModelInstance>(copies: Iterable<C>, ray: Ray) {
  let first: { copy: C; distance: number } | undefined;
  const near: { copy: C; nearest: number }[] = [];
  for (const copy of copies) {
    const nearest = copy.nearestAlong(ray);
    if (nearest < Infinity) near.push({ copy, nearest });
  }
  // Nearest first, since each test goes through all of a model's triangles.
  for (const { copy, nearest } of near.sort((one, other) => one.nearest - other.nearest)) {
    if (first && nearest > first.distance) break;
    const distance = copy.distanceAlong(ray);
    if (distance < (first?.distance ?? Infinity)) first = { copy, distance };
  }
  return first;
}
