import type { GroundStore } from "@spawnite/client";
import {
  Color,
  Fog,
  Group,
  HemisphereLight,
  Mesh,
  NeutralToneMapping,
  type PerspectiveCamera,
  PlaneGeometry,
  type Scene,
  ShaderMaterial,
  type Vector3Like,
  type WebGLRenderer,
} from "three";
import { SunLight } from "three/addons/lights/SunLight.js";
import type { Quality } from "../frame/quality.ts";
import { LEVELS } from "../frame/quality.ts";
import { Noise } from "../shaders/noise.ts";
import { Scalar } from "../shaders/scalar.ts";
import gradient from "./gradient.glsl?raw";
import { SKY } from "./palette.ts";
import fragmentStages from "./sky.fragment.glsl?raw";
import vertexShader from "./sky.vertex.glsl?raw";

/** What the daylight uses of a `Ground`. */
interface LitGround {
  readonly store: GroundStore;
  readonly quality: Quality;
  readonly eyeDistance: number;
  readonly ambientSeconds: number;
  shineFrom(towardSun: Vector3Like): void;
  setHaze(colour: Color, start: number, metres: number): void;
}

/** Shadows reach this far for an eye on the ground, and further as it rises. */
const SHADOW_METRES = 140;
/** Their reach grows in steps of this factor, since any change makes their edges crawl. */
const SHADOW_STEP = 1.3;

/** A sun with shadows, a sky and fog, for a scene that has none of its own. */
export class Daylight extends Group {
  readonly fog = new Fog(SKY.horizonColour.value, 300, 3000);
  /** Its position is the way toward it. */
  readonly sun = new SunLight("#fff0d6", 3.4);
  /** How thick the haze is: 0 for none, 2 for twice the usual. */
  haze = 1;
  readonly hazeColour = new Color("#a9c8e8");
  readonly #noise = new Noise();
  readonly #time = new Scalar();
  readonly #sky: Mesh<PlaneGeometry, ShaderMaterial>;

  constructor() {
    super();
    // In the south-west, and low enough that gentle slopes differ in brightness.
    this.sun.position.set(-0.68, 0.6, 0.42).normalize();
    this.sun.shadow.radius = 1.5;
    const material = new ShaderMaterial({
      uniforms: {
        ...SKY,
        ...this.#noise.uniforms,
        towardSun: { value: this.sun.position },
        ambientTime: this.#time,
      },
      vertexShader,
      fragmentShader: ["#include <common>", Noise.glsl, gradient, fragmentStages].join("\n"),
      depthWrite: false,
    });
    this.#sky = new Mesh(new PlaneGeometry(2, 2), material);
    this.#sky.name = "sky";
    this.#sky.frustumCulled = false;
    // Drawn after the ground, so that only the pixels still bare are shaded.
    this.#sky.renderOrder = 1;
    this.add(this.sun, new HemisphereLight("#c2daff", "#a89f80", 2), this.#sky);
  }

  /** Joins a scene as its light and its fog, and sets the renderer's shadows and tone mapping to suit. */
  install(renderer: WebGLRenderer, scene: Scene): void {
    renderer.shadowMap.enabled = true;
    renderer.toneMapping = NeutralToneMapping;
    scene.add(this).fog = this.fog;
  }

  /** Fits the shadows and the fog to the camera, and to the ground's quality. Call it after `ground.update`. */
  update(camera: PerspectiveCamera, ground: LitGround): void {
    const { shadow } = this.sun;
    const texels = LEVELS[ground.quality].shadowTexels;
    const away = ground.eyeDistance;
    const steps = Math.round(Math.log(1 + (3 * away) / SHADOW_METRES) / Math.log(SHADOW_STEP));
    this.sun.castShadow = texels > 0;
    if (texels > 0) {
      shadow.mapSize.set(texels, texels);
      shadow.camera.far = SHADOW_METRES * SHADOW_STEP ** steps;
      shadow.normalBias = (0.6 * shadow.camera.far) / texels;
    }
    // Whole by the far plane, where the sea ends.
    const size = ground.store.grid?.size ?? 0;
    this.fog.far = Math.min(camera.far, 1800 + 10 * away + 3 * size);
    this.fog.near = Math.min(away * 0.6, this.fog.far / 2);
    // A high eye looks down through thin air, and a large map is meant to be seen across.
    ground.setHaze(this.hazeColour, 20 + 0.8 * away, (2200 + 2 * size + 3 * away) / this.haze);
    ground.shineFrom(this.sun.position);
    this.#time.value = ground.ambientSeconds;
  }

  override dispose(): void {
    super.dispose();
    for (const owned of [this.#sky.geometry, this.#sky.material, this.sun, this.#noise]) owned.dispose();
  }
}
