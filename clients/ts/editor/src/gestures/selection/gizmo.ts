import { Euler, MathUtils, Plane, Vector2, Vector3 } from "three";
import type { GizmoHandle } from "../../state/view-info.ts";
import type { Gizmo, Pixel } from "../../state/workspace.ts";
import type { MapCamera } from "../map-camera.ts";

export type Axis = NonNullable<GizmoHandle["axis"]>;

/** What a gizmo stands on. */
export interface Subject {
  pivot: Vector3;
  /** One prop's yaw, pitch and roll. Anything else turns only about the upright, and scales evenly. */
  angles?: [yaw: number, pitch: number, roll: number];
  canLift: boolean;
  canScale: boolean;
  /** Where a view looks. */
  target?: Vector3;
}

export interface PlacedGizmoHandle extends GizmoHandle {
  origin: Vector3;
  /** The unit vector of its axis. */
  direction: Vector3;
}

/** In pixels. */
const [STALK, STALK_FOOT, RING, YAW_RING] = [78, 14, 62, 78];
/** A stalk that points at the eye, and shows less of its length than this, could not be dragged. */
const LEAST_SHOWN = 0.25;
/** A ring that faces the eye less than this is dragged along its tangent. */
const LEAST_FACING = 0.25;
const RING_PIECES = 48;
/** Handles may lie well out of the view. */
const OFF_SCREEN = -100;
const UNITS = { x: new Vector3(1, 0, 0), y: new Vector3(0, 1, 0), z: new Vector3(0, 0, 1) };

const vectorOf = ({ x, y }: Pixel) => new Vector2(x, y);

/** In the order that the keyboard visits them. */
export function gizmoHandles(gizmo: Gizmo, subject: Subject, camera: MapCamera): PlacedGizmoHandle[] {
  const { pivot, angles, canLift, canScale, target } = subject;
  const metres = camera.metresPerPixel(pivot);
  const handle = (does: GizmoHandle["does"], points: Vector3[], axis?: Axis, direction = UNITS.y) => {
    const pixels = points.flatMap((point) => camera.pixelOf(point, OFF_SCREEN) ?? []);
    const origin = does === "aim" && target ? target : pivot;
    return pixels.length === points.length ? [{ does, axis, pixels, origin, direction }] : [];
  };
  const toEye = camera.lens.position.clone().sub(pivot).normalize();
  const stalk = (axis: Axis, direction: Vector3) => {
    const ends = [STALK_FOOT, STALK].map((px) => pivot.clone().addScaledVector(direction, px * metres));
    return toEye.clone().cross(direction).length() < LEAST_SHOWN ? [] : handle(gizmo, ends, axis, direction);
  };
  const ring = (axis: Axis, normal: Vector3) => {
    // Of a ring that is seen from the side, the far half would only be in the way.
    const sweep = axis === "y" || Math.abs(normal.dot(toEye)) > 0.8 ? 2 * Math.PI : Math.PI;
    const nearest = toEye.clone().projectOnPlane(normal);
    if (nearest.length() < 0.01) nearest.copy(new Vector3(1, 2, 3).projectOnPlane(normal));
    nearest.setLength((axis === "y" ? YAW_RING : RING) * metres);
    const points = Array.from({ length: RING_PIECES + 1 }, (_, at) =>
      nearest
        .clone()
        .applyAxisAngle(normal, (at / RING_PIECES - 0.5) * sweep)
        .add(pivot),
    );
    return handle("turn", points, axis, normal);
  };
  const [yaw = 0, pitch = 0, roll = 0] = angles?.map(MathUtils.degToRad) ?? [];
  const own = (axis: Axis) =>
    UNITS[axis].clone().applyEuler(new Euler(pitch, yaw, axis === "z" ? 0 : roll, "YXZ"));

  if (gizmo === "turn") {
    // As a gimbal's, so that each ring changes one angle.
    const tilts = angles
      ? [...ring("x", UNITS.x.clone().applyAxisAngle(UNITS.y, yaw)), ...ring("z", own("z"))]
      : [];
    return [...ring("y", UNITS.y), ...tilts];
  }
  if (gizmo === "scale") {
    const axes = angles ? (["x", "y", "z"] as const) : [];
    return canScale ? [...handle("scale", [pivot]), ...axes.flatMap((axis) => stalk(axis, own(axis)))] : [];
  }
  const axes = canLift ? (["x", "y", "z"] as const) : (["x", "z"] as const);
  return [
    ...handle("move", [pivot]),
    ...axes.flatMap((axis) => stalk(axis, UNITS[axis])),
    ...(target ? handle("aim", [target]) : []),
  ];
}

/** How many pixels a pointer is from a handle. A dot is larger than a line is wide. */
export function distanceToHandle({ pixels }: GizmoHandle, pointer: Pixel): number {
  const from = vectorOf(pointer);
  const distances = pixels.map((pixel, at) => {
    const [start, end] = [vectorOf(pixels[at - 1] ?? pixel), vectorOf(pixel)];
    const run = end.clone().sub(start);
    const share = MathUtils.clamp(from.clone().sub(start).dot(run) / run.lengthSq() || 0, 0, 1);
    return start.addScaledVector(run, share).distanceTo(from);
  });
  return Math.min(...distances) - (pixels.length === 1 ? 4 : 0);
}

/** How many metres along a handle's axis the pointer has gone. */
export function metresAlong(
  { origin, direction }: PlacedGizmoHandle,
  from: Pixel,
  to: Pixel,
  camera: MapCamera,
) {
  const end = (side: number) => origin.clone().addScaledVector(direction, side * camera.lens.far);
  const [start, now] = [from, to].map((pixel) => {
    const nearest = new Vector3();
    camera.rayAt(pixel).distanceSqToSegment(end(-1), end(1), undefined, nearest);
    return nearest.dot(direction);
  });
  return (now ?? 0) - (start ?? 0);
}

/** How many degrees about a ring's axis the pointer has gone. */
export function degreesAbout(handle: PlacedGizmoHandle, from: Pixel, to: Pixel, camera: MapCamera): number {
  const { origin, direction } = handle;
  const toEye = camera.lens.position.clone().sub(origin).normalize();
  const plane = new Plane().setFromNormalAndCoplanarPoint(direction, origin);
  const [start, now] = [from, to].map((pixel) =>
    camera.rayAt(pixel).intersectPlane(plane, new Vector3())?.sub(origin),
  );
  if (Math.abs(toEye.dot(direction)) >= LEAST_FACING && start)
    return now ? MathUtils.radToDeg(Math.atan2(start.clone().cross(now).dot(direction), start.dot(now))) : 0;
  const { x, y } = direction.clone().cross(toEye).transformDirection(camera.lens.matrixWorldInverse);
  return MathUtils.radToDeg(((to.x - from.x) * x - (to.y - from.y) * y) / RING);
}

/** The unit vector on the screen from a stalk's foot to its tip. A dot's is up and to the right. */
export function screenDirection({ pixels: [foot, tip] }: GizmoHandle): Vector2 {
  return (foot && tip ? vectorOf(tip).sub(vectorOf(foot)) : new Vector2(1, -1)).normalize();
}

/** How many times larger a drag makes it. A stalk's length doubles it, or the other way halves it. */
export function timesAlong(handle: GizmoHandle, from: Pixel, to: Pixel): number {
  return 2 ** (vectorOf(to).sub(vectorOf(from)).dot(screenDirection(handle)) / STALK);
}
