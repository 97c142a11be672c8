import type { GroundStore } from "@spawnite/client";
import {
  Box3,
  type Camera,
  DynamicDrawUsage,
  Frustum,
  InstancedBufferAttribute,
  MathUtils,
  Matrix4,
  Mesh,
  Vector3,
} from "three";
import type { Drape } from "../heights/height-field.ts";
import { TOWARD_SUN } from "../scenery/daylight.ts";
import { surfaceMaterial } from "./material.ts";
import { patchGeometry } from "./patch-geometry.ts";
import { selectPatches } from "./quadtree.ts";
import type { SwatchField } from "./swatch-field.ts";

/** Each of the nine levels of the largest map draws under 200 patches. */
const MOST_PATCHES = 2048;
const WALL_BELOW_SEA_METRES = 2;

/** The ground's surface in one draw call: a patch, instanced. An edit changes nothing here. */
export class Surface {
  readonly mesh: Mesh;
  readonly #geometry = patchGeometry();
  readonly #places = new InstancedBufferAttribute(new Float32Array(MOST_PATCHES * 3), 3);
  readonly #uniforms = {
    patchEye: { value: new Vector3() },
    wallFoot: { value: 0 },
    towardSun: { value: TOWARD_SUN },
  };
  readonly #material;
  readonly #frustum = new Frustum();
  readonly #projection = new Matrix4();
  readonly #box = new Box3();

  constructor(heights: Drape, swatches: SwatchField) {
    this.#geometry.setAttribute("patchPlace", this.#places.setUsage(DynamicDrawUsage));
    this.#material = surfaceMaterial(heights, { ...this.#uniforms, ...swatches.uniforms });
    this.mesh = new Mesh(this.#geometry, this.#material);
    this.mesh.frustumCulled = false;
  }

  /** Chooses the patches that this camera sees. */
  update(store: GroundStore, camera: Camera): void {
    if (!store.grid) return;
    const { size, cell, cells } = store.grid;
    const half = size / 2;
    const foot = Math.min(store.lowest, store.sea) - WALL_BELOW_SEA_METRES;
    this.#uniforms.wallFoot.value = foot;

    const eye = this.#uniforms.patchEye.value.setFromMatrixPosition(camera.matrixWorld);
    const under = store.heightAt(MathUtils.clamp(eye.x, -half, half), MathUtils.clamp(eye.z, -half, half));
    // Halved, since hills around the eye stand nearer to it than the ground beneath.
    const over = (eye.y - (under ?? 0)) / 2;
    eye.set(eye.x + half, over, eye.z + half).divideScalar(cell);
    this.#projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.#frustum.setFromProjectionMatrix(this.#projection);

    let count = 0;
    selectPatches(cells, eye, {
      inView: (column, row, width) => {
        this.#box.min.set(column * cell - half, foot, row * cell - half);
        this.#box.max.set((column + width) * cell - half, store.highest, (row + width) * cell - half);
        return this.#frustum.intersectsBox(this.#box);
      },
      draw: (column, row, step) => this.#places.setXYZ(count++, column, row, step),
    });
    this.#geometry.instanceCount = count;
    this.#places.addUpdateRange(0, count * 3);
    this.#places.needsUpdate = true;
  }

  dispose(): void {
    this.#geometry.dispose();
    this.#material.dispose();
  }
}
