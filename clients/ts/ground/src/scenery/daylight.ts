import {
  Color,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Vector3,
} from "three";
import fragmentShader from "./sky.fragment.glsl?raw";
import vertexShader from "./sky.vertex.glsl?raw";

/** Low in the west, so that gentle slopes differ in brightness. */
export const TOWARD_SUN = new Vector3(-0.78, 0.56, 0.28).normalize();
export const HORIZON_COLOUR = new Color("#d3e4f0");

/** A sun, a sky and haze, for a scene that has none of its own. Set `fog` as the scene's. */
export class Daylight extends Group {
  readonly fog = new Fog(HORIZON_COLOUR);
  readonly #sky = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({
      uniforms: { horizonColour: { value: HORIZON_COLOUR }, zenithColour: { value: new Color("#6ea6e0") } },
      vertexShader,
      fragmentShader,
      depthWrite: false,
    }),
  );

  constructor() {
    super();
    const sun = new DirectionalLight("#fff0d8", 3.3);
    sun.position.copy(TOWARD_SUN);
    this.#sky.frustumCulled = false;
    // Drawn after the ground, so that only the pixels still bare are shaded.
    this.#sky.renderOrder = 1;
    this.add(sun, new HemisphereLight("#c4dcff", "#8c8468", 1.45), this.#sky);
  }

  override dispose(): void {
    super.dispose();
    this.#sky.geometry.dispose();
    this.#sky.material.dispose();
  }
}
