import type { Spot } from "@spawnite/client";
import type { Drape } from "@spawnite/ground";
import { DoubleSide, Mesh, RingGeometry, ShaderMaterial, Vector2 } from "three";
import { type Action, FALLOFF } from "../state/brush.ts";
import fragmentShader from "./brush-cursor.fragment.glsl?raw";
import vertexShader from "./brush-cursor.vertex.glsl?raw";
import { ACCENT, FILLS } from "./colours.ts";

/** In radii: room for the outline's outer half. */
const MESH_REACH = 1.5;

/** The brush on the ground. It follows the ground's shape, and nothing hides it. */
export class BrushCursor {
  readonly mesh: Mesh<RingGeometry, ShaderMaterial>;
  readonly #uniforms = {
    centre: { value: new Vector2() },
    radius: { value: 1 },
    falloff: { value: FALLOFF },
    fill: { value: ACCENT },
    outline: { value: ACCENT },
    pixelRatio: { value: 1 },
  };

  constructor(drape: Drape) {
    const material = new ShaderMaterial({
      uniforms: { ...drape.uniforms, ...this.#uniforms },
      vertexShader: `${drape.glsl}\n${vertexShader}`,
      fragmentShader,
      transparent: true,
      depthTest: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    this.mesh = new Mesh(new RingGeometry(0, MESH_REACH, 96, 24).rotateX(-Math.PI / 2), material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 2;
  }

  show(spot: Spot | undefined, action: Action | undefined, radius: number, pixelRatio: number): void {
    this.mesh.visible = spot !== undefined && action !== undefined;
    if (!spot || !action) return;
    this.#uniforms.centre.value.fromArray(spot);
    this.#uniforms.radius.value = radius;
    this.#uniforms.fill.value = FILLS[action];
    this.#uniforms.pixelRatio.value = pixelRatio;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
