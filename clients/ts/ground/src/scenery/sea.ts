import {
  Color,
  Mesh,
  type PerspectiveCamera,
  PlaneGeometry,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
} from "three";
import type { Drape } from "../heights/height-field.ts";
import { HORIZON_COLOUR } from "./daylight.ts";
import fragmentShader from "./sea.fragment.glsl?raw";
import vertexShader from "./sea.vertex.glsl?raw";

/** The sea, out to as far as the camera sees. */
export class Sea {
  readonly mesh: Mesh<PlaneGeometry, ShaderMaterial>;

  constructor(heights: Drape) {
    const material = new ShaderMaterial({
      uniforms: {
        ...UniformsUtils.clone(UniformsLib.fog),
        ...heights.uniforms,
        shallowColour: { value: new Color("#55c2c0") },
        deepColour: { value: new Color("#2a6f9e") },
        skyColour: { value: HORIZON_COLOUR },
      },
      vertexShader,
      fragmentShader: `${heights.glsl}\n${fragmentShader}`,
      transparent: true,
      fog: true,
      // Ground exactly at sea level is dry, not a flicker of both.
      polygonOffset: true,
      polygonOffsetFactor: 0.5,
      polygonOffsetUnits: 2,
    });
    this.mesh = new Mesh(new PlaneGeometry(2, 2, 32, 32).rotateX(-Math.PI / 2), material);
  }

  update(level: number, camera: PerspectiveCamera): void {
    this.mesh.position.setFromMatrixPosition(camera.matrixWorld).setY(level);
    this.mesh.scale.setScalar(camera.far * 1.5);
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
