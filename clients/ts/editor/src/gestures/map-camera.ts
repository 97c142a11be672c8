import { MathUtils, PerspectiveCamera, Plane, Ray, Spherical, Vector2, Vector3 } from "three";

/** A place in the view, in CSS pixels from its top left. */
export interface Pixel {
  x: number;
  y: number;
}

const RADIANS_PER_PIXEL = 0.005;
/** From straight down. */
const TILT = { min: 0.02, max: 1.5, framed: 1 };
const NEAREST_METRES = 2;
const CLEARANCE_METRES = 1;

/** A camera that orbits a spot on the map. */
export class MapCamera {
  readonly lens = new PerspectiveCamera(40);
  readonly target = new Vector3();
  readonly #orbit = new Spherical(100, TILT.framed, 0);
  readonly #view = new Vector2(1, 1);
  readonly #heightAt: (x: number, z: number) => number | undefined;
  #mapSize = 100;

  constructor(heightAt: (x: number, z: number) => number | undefined) {
    this.#heightAt = heightAt;
  }

  get distance(): number {
    return this.#orbit.radius;
  }

  resize(width: number, height: number): void {
    this.#view.set(Math.max(width, 1), Math.max(height, 1));
    this.#place();
  }

  /** Looks over a whole map from the south. */
  frame(size: number, height: number): void {
    this.#mapSize = size;
    this.target.set(0, height, size * 0.04);
    this.#orbit.set(size * 1.6 * Math.max(1, (1.35 * this.#view.y) / this.#view.x), TILT.framed, 0);
    this.#place();
  }

  rayAt({ x, y }: Pixel): Ray {
    const through = new Vector3((x / this.#view.x) * 2 - 1, 1 - (y / this.#view.y) * 2, 0.5).unproject(
      this.lens,
    );
    return new Ray(this.lens.position.clone(), through.sub(this.lens.position).normalize());
  }

  /** Where a pixel's ray meets level ground at a height, unless that is out by the horizon. */
  pointOnLevel(pixel: Pixel, height: number): Vector3 | undefined {
    const point = this.rayAt(pixel).intersectPlane(new Plane(new Vector3(0, 1, 0), -height), new Vector3());
    return point && point.distanceTo(this.lens.position) < this.lens.far ? point : undefined;
  }

  /** Slides the view so that a point of the ground lies under a pixel. */
  hold(point: Vector3, pixel: Pixel): void {
    const under = this.pointOnLevel(pixel, point.y);
    if (!under) return;
    this.target.add(point).sub(under);
    this.#place();
  }

  turn(pixelsAcross: number, pixelsDown: number): void {
    this.#orbit.theta -= pixelsAcross * RADIANS_PER_PIXEL;
    this.#orbit.phi = MathUtils.clamp(this.#orbit.phi - pixelsDown * RADIANS_PER_PIXEL, TILT.min, TILT.max);
    this.#place();
  }

  /** Scales the distance to a point, which keeps its place in the view. */
  zoom(factor: number, toward: Vector3): void {
    const { radius } = this.#orbit;
    const nearest = Math.min(NEAREST_METRES, this.#mapSize / 4);
    this.#orbit.radius = MathUtils.clamp(radius * factor, nearest, this.#mapSize * 6);
    this.target.lerp(toward, 1 - this.#orbit.radius / radius);
    this.#place();
  }

  #place(): void {
    const { lens, target } = this;
    const limit = this.#mapSize * 0.75;
    target.setX(MathUtils.clamp(target.x, -limit, limit)).setZ(MathUtils.clamp(target.z, -limit, limit));
    const eye = lens.position.setFromSpherical(this.#orbit).add(target);
    eye.y = Math.max(eye.y, (this.#heightAt(eye.x, eye.z) ?? -Infinity) + CLEARANCE_METRES);
    lens.lookAt(target);
    lens.aspect = this.#view.x / this.#view.y;
    lens.near = this.distance / 50;
    lens.far = this.distance * 4 + this.#mapSize * 2;
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
  }
}
