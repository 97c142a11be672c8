import { Color, Frustum, Matrix4, type PerspectiveCamera, type Texture, Vector3, Vector4 } from "three";
import { Scalar } from "../shaders/scalar.ts";
import type { EffectsClock } from "./effects-clock.ts";
import { LEVELS, type QualityLevel } from "./quality.ts";

/** What every part needs to know to draw. `Ground` keeps one, and refills it before each render. */
export class Frame {
  readonly eye = new Vector3();
  readonly frustum = new Frustum();
  /** The camera's far plane, in metres. */
  far = 1;
  /** Whether the camera or the quality differs from the last frame's. */
  viewChanged = true;
  level: QualityLevel = LEVELS.high;
  reducedMotion = false;
  /** For any shader that declares them. */
  readonly uniforms = {
    /** The effects clock, in seconds. */
    effectsTime: new Scalar(),
    /** The same, but held under reduced motion. */
    ambientTime: new Scalar(),
    /** Seconds that never pause, for pops. */
    wallTime: new Scalar(),
    /** The viewer's eye, which `cameraPosition` is not in a shadow pass. */
    viewerEye: { value: this.eye },
    /** These four are as land-lit.glsl has them, and start with no shade and no haze. */
    landShade: { value: null as Texture | null },
    landShadePlace: { value: new Vector4(0, 0, 1, 1) },
    haze: { value: new Vector4(0, 0, 0, 1) },
    hazeColour: { value: new Color() },
  };
  readonly #began = performance.now();
  readonly #projection = new Matrix4();
  readonly #lastProjection = new Matrix4();

  /** What `wallTime` would be at this moment, for a pop that starts between frames. */
  now(): number {
    return (performance.now() - this.#began) / 1000;
  }

  advance(clock: EffectsClock): void {
    const { effectsTime, ambientTime, wallTime } = this.uniforms;
    wallTime.value = this.now();
    clock.advanceTo(wallTime.value);
    effectsTime.value = clock.seconds;
    if (!this.reducedMotion) ambientTime.value = clock.seconds;
  }

  look(camera: PerspectiveCamera, level: QualityLevel): void {
    camera.updateMatrixWorld();
    this.#projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.viewChanged = level !== this.level || !this.#projection.equals(this.#lastProjection);
    if (!this.viewChanged) return;
    this.level = level;
    this.far = camera.far;
    this.#lastProjection.copy(this.#projection);
    this.eye.setFromMatrixPosition(camera.matrixWorld);
    this.frustum.setFromProjectionMatrix(this.#projection);
  }
}
