import type { GroundStore } from "@spawnite/client";
import { Color, Frustum, Matrix4, type PerspectiveCamera, type Texture, Vector3, Vector4 } from "three";
import { Scalar } from "../shaders/scalar.ts";
import type { EffectsClock } from "./effects-clock.ts";
import { LEVELS, type QualityLevel } from "./quality.ts";

/** Within this many metres of the world's origin, a 32-bit float is finer than can be seen. */
const EXACT_METRES = 2048;
const ORIGIN_STEP_METRES = 512;
/** Of the side of the scatter's window. The rest is room for the eye to move in before the window does. */
const TREE_REACH = 0.44;
/** Metres, and further than any map reaches. */
const BOUNDLESS = 1e9;

/** What every part needs to know to draw. `Ground` keeps one, and refills it before each render. */
export class Frame {
  readonly eye = new Vector3();
  /**
   * A spot near the eye. Meshes stand here and their shaders count from it, so that the large part of every position
   * cancels in three's 64-bit matrices and not on the GPU.
   */
  readonly origin = new Vector3();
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
    viewOrigin: { value: this.origin },
    /** These two are as tree-reach.glsl has them. */
    treeWindow: { value: new Vector4(-BOUNDLESS, -BOUNDLESS, BOUNDLESS, BOUNDLESS) },
    treeReach: { value: BOUNDLESS },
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

  /** Fits the trees' reach to the scatter that a store holds. */
  follow({ grid, scatter: { bounds } }: GroundStore): void {
    const { treeWindow, treeReach } = this.uniforms;
    treeWindow.value.set(-BOUNDLESS, -BOUNDLESS, BOUNDLESS, BOUNDLESS);
    treeReach.value = BOUNDLESS;
    if (!grid || !bounds) return;
    const { west, north, east, south } = bounds;
    treeReach.value = Math.max(TREE_REACH * Math.max(east - west, south - north), grid.cell);
    // Trees stand right up to the map's own edge.
    if (west > grid.west + grid.cell / 2) treeWindow.value.x = west;
    if (north > grid.north + grid.cell / 2) treeWindow.value.y = north;
    if (east < grid.east - grid.cell / 2) treeWindow.value.z = east;
    if (south < grid.south - grid.cell / 2) treeWindow.value.w = south;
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
    this.origin.set(originNear(this.eye.x), 0, originNear(this.eye.z));
    this.frustum.setFromProjectionMatrix(this.#projection);
  }
}

function originNear(metres: number): number {
  return Math.abs(metres) < EXACT_METRES ? 0 : Math.round(metres / ORIGIN_STEP_METRES) * ORIGIN_STEP_METRES;
}
