import type { Drape } from "@spawnite/ground";
import { Color, DoubleSide, Group, Mesh, PlaneGeometry, ShaderMaterial, Vector2 } from "three";
import type { Mark } from "../../toolkit/mark.ts";
import fragmentShader from "./mark.fragment.glsl?raw";
import vertexShader from "./mark.vertex.glsl?raw";

/** After the sea and the level plane. */
const RENDER_ORDER = 20;

/** Draws marks. They follow the ground's shape, and nothing hides them. */
export class DrapedMarks {
  readonly object = new Group();
  readonly #drape: Drape;
  readonly #geometry = new PlaneGeometry(2, 2, 48, 48).rotateX(-Math.PI / 2);
  readonly #pool: ReturnType<typeof createMarkMesh>[] = [];

  constructor(drape: Drape) {
    this.#drape = drape;
  }

  /** A later mark lies over an earlier. */
  show(marks: readonly Mark[], pixelRatio: number): void {
    while (this.#pool.length < marks.length) {
      const made = createMarkMesh(this.#geometry, this.#drape);
      made.mesh.renderOrder = RENDER_ORDER + this.#pool.push(made);
      this.object.add(made.mesh);
    }
    for (const [index, { mesh, uniforms }] of this.#pool.entries()) {
      const mark = marks[index];
      mesh.visible = mark !== undefined;
      if (!mark) continue;
      uniforms.centre.value.fromArray(mark.centre);
      mesh.position.set(uniforms.centre.value.x, 0, uniforms.centre.value.y);
      uniforms.halfSize.value.fromArray(mark.halfSize);
      uniforms.isRound.value = mark.shape === "circle";
      uniforms.outline.value.set(mark.outline);
      uniforms.outlinePixels.value = mark.outlinePixels ?? 2;
      uniforms.fill.value.set(mark.fill ?? mark.outline);
      uniforms.fillOpacity.value = mark.fillOpacity ?? 0.14;
      uniforms.falloff.value = mark.falloff ?? 0;
      uniforms.pixelRatio.value = pixelRatio;
    }
  }

  dispose(): void {
    this.#geometry.dispose();
    for (const { mesh } of this.#pool) mesh.material.dispose();
  }
}

function createMarkMesh(geometry: PlaneGeometry, drape: Drape) {
  const uniforms = {
    centre: { value: new Vector2() },
    halfSize: { value: new Vector2() },
    isRound: { value: true },
    outline: { value: new Color() },
    outlinePixels: { value: 0 },
    fill: { value: new Color() },
    fillOpacity: { value: 0 },
    falloff: { value: 0 },
    pixelRatio: { value: 1 },
  };
  const material = new ShaderMaterial({
    uniforms: { ...drape.uniforms, ...uniforms },
    vertexShader: `${drape.glsl}\n${vertexShader}`,
    fragmentShader,
    transparent: true,
    toneMapped: false,
    depthTest: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
  const mesh = new Mesh(geometry, material);
  mesh.frustumCulled = false;
  return { mesh, uniforms };
}
