import { DoubleSide, MathUtils, Matrix4, Mesh, MeshBasicMaterial, type Ray, Raycaster, Vector3 } from "three";
import type { Model } from "../model.ts";
import { millimetres, type Placement, seedOf, stretchOf } from "../placement.ts";

const LONG_AGO = -1e6;

const point = new Vector3();
const inverse = new Matrix4();
const raycaster = new Raycaster();
const probe = new Mesh(undefined, new MeshBasicMaterial({ side: DoubleSide }));

/** What a copy needs of the `Batch` that draws it. */
interface CopyBatch {
  write(copy: ModelInstance): void;
  remove(copy: ModelInstance): void;
}

/** One standing copy of a model. */
export class ModelInstance<S extends Placement = Placement> {
  readonly model: Model;
  /** Whether it shrinks away with distance. */
  readonly fades: boolean;
  placement: S;
  /** It grows in as soon as its model is there. */
  sprouting = false;
  /** When it begins to grow, on the wall clock. */
  born = LONG_AGO;
  /** What draws it now, and its place there. Only a `Batch` writes these. */
  batch: CopyBatch | undefined;
  slot = 0;

  constructor(model: Model, placement: S, fades = false) {
    this.model = model;
    this.placement = placement;
    this.fades = fades;
  }

  get seed(): number {
    return seedOf(this.placement);
  }

  /** Its height, as a share of its model's. */
  get stretch(): number {
    return stretchOf(this.placement, this.model.look?.stretch ?? 0);
  }

  moveTo(placement: S): void {
    const { x, y, z, yaw, scale } = this.placement;
    this.placement = placement;
    if (
      x === placement.x &&
      y === placement.y &&
      z === placement.z &&
      yaw === placement.yaw &&
      scale === placement.scale
    )
      return;
    this.batch?.write(this);
  }

  matrix(target: Matrix4): Matrix4 {
    const { x, y, z, yaw, scale } = this.placement;
    point.set(scale, scale * this.stretch, scale);
    return target.makeRotationY(MathUtils.degToRad(yaw)).scale(point).setPosition(x, y, z);
  }

  /** How far along a ray it is drawn, or Infinity. */
  distanceAlong(ray: Ray): number {
    const { look, radius, bounds } = this.model;
    const { x, y, z, scale } = this.placement;
    if (!look || !this.batch || ray.distanceToPoint(point.set(x, y, z)) > radius * scale) return Infinity;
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
  for (const copy of copies) {
    const distance = copy.distanceAlong(ray);
    if (distance < (first?.distance ?? Infinity)) first = { copy, distance };
  }
  return first;
}
