import { type BufferGeometry, IcosahedronGeometry, Quaternion, Vector3 } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { type Random, seeded } from "../random.ts";
import type { Face } from "./mesh-builder.ts";

export const UP = new Vector3(0, 1, 0);

/** A point and a radius. */
export type Knot = readonly [x: number, y: number, z: number, radius: number];

export const centreOf = ([x, y, z]: Knot) => new Vector3(x, y, z);

/** A level circle's point, `turn` of the way round. */
export function around(turn: number, radius: number, y = 0): Vector3 {
  return new Vector3(Math.cos(turn * 2 * Math.PI) * radius, y, -Math.sin(turn * 2 * Math.PI) * radius);
}

export function ring(sides: number, pointAt: (turn: number, index: number) => Vector3): Vector3[] {
  return Array.from({ length: sides }, (_, index) => pointAt(index / sides, index));
}

/** The skin over rings that run from bottom to top. They have one length, but a single point closes an end. */
export function loft(rings: readonly (readonly Vector3[])[]): Face[] {
  return rings.slice(1).flatMap((upper, level) => {
    const lower = rings[level] ?? [];
    const at = (points: readonly Vector3[], index: number) => points[index % points.length] ?? new Vector3();
    return Array.from({ length: Math.max(lower.length, upper.length) }).flatMap((_, index) => {
      const faces: Face[] = [];
      if (lower.length > 1) faces.push([at(lower, index), at(lower, index + 1), at(upper, index + 1)]);
      if (upper.length > 1) faces.push([at(lower, index), at(upper, index + 1), at(upper, index)]);
      return faces;
    });
  });
}

/** A tapering tube through knots. `flare` spreads every other corner at its foot into a root. */
export function limb(knots: readonly Knot[], sides: number, flare = 0): Face[] {
  const rings = knots.map((knot, level) => {
    const heading = centreOf(knots[level + 1] ?? knot).sub(centreOf(knots[level - 1] ?? knot));
    const tilt = new Quaternion().setFromUnitVectors(UP, heading.normalize());
    return ring(sides, (turn, index) => {
      const radius = knot[3] * (1 + (knot[1] < 0.1 && index % 2 === 0 ? flare : 0));
      return around(turn, radius).applyQuaternion(tilt).add(centreOf(knot));
    });
  });
  return loft(rings);
}

/** Where a direction from its centre leaves a blob, which is flatter below than above. */
export function onBlob(knot: Knot, way: Vector3): Vector3 {
  const point = way.clone().multiplyScalar(knot[3]);
  return point.setY(point.y * (point.y < 0 ? 0.7 : 0.9)).add(centreOf(knot));
}

/** A lumpy ball of 20 faces, or 80 if `fine`. */
export function blob(knot: Knot, fine: boolean): Face[] {
  const seed = Math.round((knot[0] + 7 * knot[1] + 31 * knot[2]) * 100);
  const wobble = (random: Random) => new Vector3(random(-1, 1), random(-1, 1), random(-1, 1));
  const turn = new Quaternion(...wobble(seeded(seed)).toArray(), 1).normalize();
  const dent = (corner: Vector3) => {
    const own = seeded(seed + Math.round(corner.dot(new Vector3(97, 1009, 9001))));
    // The coarse ball's faces cut deeper inside its radius.
    const way = corner
      .clone()
      .addScaledVector(wobble(own), 0.09)
      .multiplyScalar(fine ? 1 : 1.14);
    return onBlob(knot, way.applyQuaternion(turn));
  };
  return facesOf(new IcosahedronGeometry(1, fine ? 1 : 0)).map(([a, b, c]) => [dent(a), dent(b), dent(c)]);
}

export function hull(points: Vector3[]): Face[] {
  return facesOf(new ConvexGeometry(points));
}

/** Each face and its back, for what has no thickness. */
export function twoSided(faces: readonly Face[]): Face[] {
  return faces.flatMap(([a, b, c]): Face[] => [
    [a, b, c],
    [c, b, a],
  ]);
}

function facesOf(geometry: BufferGeometry): Face[] {
  const position = geometry.getAttribute("position");
  const corner = (index: number) => new Vector3().fromBufferAttribute(position, index);
  return Array.from({ length: position.count / 3 }, (_, face) => [
    corner(face * 3),
    corner(face * 3 + 1),
    corner(face * 3 + 2),
  ]);
}
