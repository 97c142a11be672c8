import { type Bounds, gridOf, isWithin, nearestWithin, WHOLE_CELLS } from "@spawnite/client";
import {
  Euler,
  MathUtils,
  PerspectiveCamera,
  Plane,
  Quaternion,
  Ray,
  Spherical,
  Vector2,
  Vector3,
  type Vector3Like,
} from "three";
import type { Pixel } from "../state/workspace.ts";

/** Where a camera is, as a map's `views` say it. */
export interface Pose {
  eye: number[];
  target: number[];
  fov?: number;
}

const RADIANS_PER_PIXEL = 0.005;
/** From straight down. */
const TILT = { min: 0.001, max: 1.54, framed: 0.9, overhead: 0.25 };
const FOV = 50;
const NEAREST_METRES = 2;
/** In the map's longer sides: how far the eye may be from its target, and that from the map. */
const FURTHEST = 6;
const LEASH = 0.25;
const CLEARANCE_METRES = 1;
/** The most that the far plane may be of the near one, on a large map, before its far ridges fight for depth. */
const DEPTH_RANGE = 1e6;
const GLIDE_MS = 450;
/** The share of the view, at each edge, that does not count as seen. */
const MARGIN = 0.1;
/** The same, round what is fitted into the view. */
const FIT_MARGIN = 0.08;
const UP = new Vector3(0, 1, 0);

/** A camera that orbits a spot on the map. */
export class MapCamera {
  readonly lens = new PerspectiveCamera(FOV);
  readonly target = new Vector3();
  /** Its limits and its reach follow this. */
  map = gridOf({ size: 100 });
  readonly #orbit = new Spherical(100, TILT.framed, 0);
  readonly #view = new Vector2(1, 1);
  readonly #floorAt: (x: number, z: number) => number;
  #glide: { from: Pose; to: Pose; began?: number } | undefined;

  /** `floorAt` is the height that the eye stays above. */
  constructor(floorAt: (x: number, z: number) => number) {
    this.#floorAt = floorAt;
  }

  get distance(): number {
    return this.#orbit.radius;
  }

  /** The way that it faces, in radians clockwise from north. */
  get heading(): number {
    return -this.#orbit.theta;
  }

  /** Metres from the eye down to the ground, or to the map's nearest edge. */
  get altitude(): number {
    const { x, y, z } = this.lens.position;
    return y - this.#floorAt(...nearestWithin(this.map, x, z));
  }

  get middle(): Pixel {
    return { x: this.#view.x / 2, y: this.#view.y / 2 };
  }

  get pose(): Pose {
    return { eye: this.lens.position.toArray(), target: this.target.toArray(), fov: this.lens.fov };
  }

  /** Whether no move by hand could have brought it where it is going, as after the map has shrunk. */
  get isLost(): boolean {
    const { eye, target } = this.destination;
    const aim = new Vector3().fromArray(target);
    const isTooFar = aim.distanceTo(new Vector3().fromArray(eye)) > this.map.size * FURTHEST;
    return isTooFar || !isWithin(this.#leash, aim.x, aim.z);
  }

  resize(width: number, height: number): void {
    this.#view.set(Math.max(width, 1), Math.max(height, 1));
    this.#place();
  }

  /** The pose that fills the view with a ball, from the present side. */
  framing(centre: Vector3, radius: number): Pose {
    const halfAngle = Math.atan(Math.tan(MathUtils.degToRad(FOV / 2)) * Math.min(this.lens.aspect, 1));
    return this.lookingAt(centre, radius / Math.sin(halfAngle));
  }

  /** The nearest pose from the south that has all of these points in view, with as much room each side. */
  fitting(points: readonly Vector3[], tilt: "framed" | "overhead" = "framed"): Pose {
    const turn = new Quaternion().setFromEuler(new Euler(TILT[tilt] - Math.PI / 2, 0, 0));
    const seen = points.map((point) => point.clone().applyQuaternion(turn.clone().invert()));
    const slope = Math.tan(MathUtils.degToRad(FOV / 2)) * (1 - FIT_MARGIN * 2);
    // Two opposite planes of the frustum, each pushed in until it touches a point, meet at the eye.
    const [across, up] = (["x", "y"] as const).map((axis) => {
      const spread = axis === "x" ? slope * this.lens.aspect : slope;
      const high = Math.max(...seen.map((point) => point[axis] + spread * point.z));
      const low = Math.min(...seen.map((point) => point[axis] - spread * point.z));
      return { at: (high + low) / 2, back: (high - low) / 2 / spread };
    });
    const eye = new Vector3(across?.at, up?.at, Math.max(across?.back ?? 0, up?.back ?? 0)).applyQuaternion(
      turn,
    );
    const level = points.reduce((sum, { y }) => sum + y, 0) / points.length;
    const ahead = new Vector3(0, 0, -1).applyQuaternion(turn);
    const target = eye.clone().addScaledVector(ahead, (level - eye.y) / ahead.y);
    return { eye: eye.toArray(), target: target.toArray() };
  }

  /** Where it is, or where it is gliding to. */
  get destination(): Pose {
    return this.#glide?.to ?? this.pose;
  }

  jumpTo(pose: Pose): void {
    this.#take(pose);
    this.#glide = undefined;
  }

  /** Moves there as `advance` is called, unless the user moves the camera first. */
  glideTo(pose: Pose): void {
    this.#glide = { from: this.pose, to: pose };
  }

  /** Raises where it is, or where it is gliding to. */
  lift(metres: number): void {
    const { eye, target, fov } = this.destination;
    const lifted = (point: number[]) => point.map((it, axis) => (axis === 1 ? it + metres : it));
    const pose = { eye: lifted(eye), target: lifted(target), fov };
    if (this.#glide) this.#glide.to = pose;
    else this.#take(pose);
  }

  /** Whether it is still gliding. */
  advance(milliseconds: number): boolean {
    const glide = this.#glide;
    if (!glide) return false;
    glide.began ??= milliseconds;
    const { from, to, began } = glide;
    const share = MathUtils.smootherstep(milliseconds - began, 0, GLIDE_MS);
    const between = (a: number[], b: number[]) =>
      a.map((it, axis) => MathUtils.lerp(it, b[axis] ?? 0, share));
    const fov = MathUtils.lerp(from.fov ?? FOV, to.fov ?? FOV, share);
    this.#take({ eye: between(from.eye, to.eye), target: between(from.target, to.target), fov });
    if (share === 1) this.#glide = undefined;
    return true;
  }

  rayAt({ x, y }: Pixel): Ray {
    const through = new Vector3((x / this.#view.x) * 2 - 1, 1 - (y / this.#view.y) * 2, 0.5);
    const { position } = this.lens;
    return new Ray(position.clone(), through.unproject(this.lens).sub(position).normalize());
  }

  /** Undefined for a point that is out of the view. */
  pixelOf(point: Vector3, margin = 0): Pixel | undefined {
    const { x, y, z } = point.clone().project(this.lens);
    if (Math.abs(z) > 1 || Math.max(Math.abs(x), Math.abs(y)) > 1 - margin * 2) return undefined;
    return { x: ((x + 1) / 2) * this.#view.x, y: ((1 - y) / 2) * this.#view.y };
  }

  /** How many metres one pixel spans, as far away as a point is. */
  metresPerPixel(point: Vector3Like): number {
    const halfHeight = Math.tan(MathUtils.degToRad(this.lens.fov / 2)) * this.lens.position.distanceTo(point);
    return (2 * halfHeight) / this.#view.y;
  }

  sees(point: Vector3): boolean {
    return this.pixelOf(point, MARGIN) !== undefined;
  }

  /** Where a pixel's ray meets level ground at a height, unless that is out by the horizon. */
  pointOnLevel(pixel: Pixel, height: number): Vector3 | undefined {
    const point = this.rayAt(pixel).intersectPlane(new Plane(UP, -height), new Vector3());
    return point && point.distanceTo(this.lens.position) < this.lens.far ? point : undefined;
  }

  /** A level step, as seen from the camera. */
  alongGround(right: number, forward: number): Vector3 {
    return new Vector3(right, 0, -forward).applyAxisAngle(UP, this.#orbit.theta);
  }

  slide(by: Vector3): void {
    this.target.add(by);
    this.#steer();
  }

  /** The same, but on a large map it keeps its height over the ground, which may rise by kilometres on the way. */
  fly(by: Vector3): void {
    const { x, z } = this.target;
    const floorAt = (x: number, z: number) => this.#floorAt(...nearestWithin(this.map, x, z));
    if (this.map.cells > WHOLE_CELLS) this.target.y += floorAt(x + by.x, z + by.z) - floorAt(x, z);
    this.slide(by);
  }

  /** Puts the eye back over the ground, after that has changed under it. */
  keepClear(): void {
    this.#place();
  }

  /** The pose that looks at a point from this far away, and from the present side. */
  lookingAt(point: Vector3, distance: number): Pose {
    const { phi, theta } = this.#orbit;
    const eye = new Vector3().setFromSphericalCoords(distance, phi, theta).add(point);
    return { eye: eye.toArray(), target: point.toArray() };
  }

  /** Slides the view so that a point of the ground lies under a pixel. */
  hold(point: Vector3, pixel: Pixel): void {
    const under = this.pointOnLevel(pixel, point.y);
    if (under) this.slide(under.subVectors(point, under));
  }

  turn(pixelsAcross: number, pixelsDown: number): void {
    this.#orbit.theta -= pixelsAcross * RADIANS_PER_PIXEL;
    this.#orbit.phi = MathUtils.clamp(this.#orbit.phi - pixelsDown * RADIANS_PER_PIXEL, TILT.min, TILT.max);
    this.#steer();
  }

  /** Scales the distance to a point, which keeps its place in the view. */
  zoom(factor: number, toward: Vector3): void {
    const { radius } = this.#orbit;
    const nearest = Math.min(NEAREST_METRES, this.map.size / 4);
    this.#orbit.radius = MathUtils.clamp(radius * factor, nearest, this.map.size * FURTHEST);
    this.target.lerp(toward, 1 - this.#orbit.radius / radius);
    this.#steer();
  }

  #take({ eye, target, fov = FOV }: Pose): void {
    this.target.fromArray(target);
    this.#orbit.setFromVector3(new Vector3().fromArray(eye).sub(this.target));
    this.#orbit.phi = Math.max(this.#orbit.phi, TILT.min);
    this.#orbit.radius ||= NEAREST_METRES;
    this.lens.fov = fov;
    this.#place();
  }

  get #leash(): Bounds {
    const { west, north, east, south, size } = this.map;
    const slack = size * LEASH;
    return { west: west - slack, north: north - slack, east: east + slack, south: south + slack };
  }

  /** After a move by hand, which ends a glide and may not lose the map. */
  #steer(): void {
    const [x, z] = nearestWithin(this.#leash, this.target.x, this.target.z);
    this.target.setX(x).setZ(z);
    this.#glide = undefined;
    this.#place();
  }

  #place(): void {
    const { lens, target } = this;
    const eye = lens.position.setFromSpherical(this.#orbit).add(target);
    const floor = this.#floorAt(eye.x, eye.z);
    eye.y = Math.max(eye.y, floor + CLEARANCE_METRES);
    lens.lookAt(target);
    lens.aspect = this.#view.x / this.#view.y;
    lens.near = Math.min(this.distance / 50, (eye.y - floor) / 4);
    lens.far = this.distance * 4 + this.map.size * 4;
    if (this.map.cells > WHOLE_CELLS)
      lens.near = Math.max(lens.near, Math.min(lens.far / DEPTH_RANGE, CLEARANCE_METRES / 4));
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
  }
}
