import {
  BufferAttribute,
  DoubleSide,
  Group,
  InstancedBufferGeometry,
  type IUniform,
  Mesh,
  MeshLambertMaterial,
  Sphere,
  Vector2,
  type Vector3,
} from "three";
import type { Fields } from "../fields.ts";
import type { Part, PartContext } from "../frame/part.ts";
import type { Preview } from "../preview.ts";
import { define } from "../shaders/defines.ts";
import { extend } from "../shaders/extend.ts";
import { Instances } from "../shaders/instances.ts";
import pop from "../shaders/pop.glsl?raw";
import { LAND_LIT } from "../sky/land-lit.ts";
import vertexStages from "./blade.vertex.glsl?raw";
import { BLADE_VERTICES, bladeIndices, FULL_METRES, MOST_BLADES, PATCH_METRES } from "./blades.ts";
import { grassPatches } from "./grass-patches.ts";
import growth from "./growth.glsl?raw";

/** A game's own say in each blade. */
export interface GrassHook {
  /** Defines `void shapeBlade(inout Blade blade)`. */
  readonly glsl: string;
  readonly uniforms?: Record<string, IUniform>;
}

/** Patches are drawn in batches, each with this share of the blades of the one before. */
const BATCH_STEP = 0.75;
const BATCHES = 14;
/** More than the longest reach touches. */
const MOST_PATCHES = 128;
const MOST_CHARACTERS = 16;

/** The blades. They have no vertex buffers: the shader grows each from its number and the ground's textures. */
export class Grass implements Part {
  readonly object = new Group();
  /** The feet that blades lie flat round. The first 16 that are near the eye count. */
  readonly characters: Vector3[] = [];
  /** A player's choice, which wins over the quality level and reduced motion. */
  sway: boolean | undefined;
  readonly #context: PartContext;
  readonly #fields: Fields;
  readonly #preview: Preview;
  readonly #feet = new Float32Array(MOST_CHARACTERS * 3);
  readonly #uniforms = {
    bladeLevel: { value: new Vector2() },
    feet: { value: this.#feet },
    feetCount: { value: 0 },
  };
  readonly #material: MeshLambertMaterial;
  readonly #batches: { blades: number; places: Instances; mesh: Mesh<InstancedBufferGeometry> }[];
  #stale = true;
  #fill: Preview["fill"];

  constructor(context: PartContext, fields: Fields, preview: Preview, hook: GrassHook | undefined) {
    [this.#context, this.#fields, this.#preview] = [context, fields, preview];
    this.#material = bladeMaterial(fields, this.#uniforms, hook);
    const indices = new BufferAttribute(bladeIndices(), 1);
    this.#batches = Array.from({ length: BATCHES }, (_, batch) => {
      const [blades, places] = [Math.ceil(MOST_BLADES * BATCH_STEP ** batch), new Instances(MOST_PATCHES)];
      const geometry = new InstancedBufferGeometry()
        .setIndex(indices)
        .setAttribute("bladePatch", places.attribute);
      geometry.setDrawRange(0, blades * (indices.count / MOST_BLADES));
      geometry.boundingSphere = new Sphere();
      const mesh = Object.assign(new Mesh(geometry, this.#material), {
        frustumCulled: false,
        receiveShadow: true,
      });
      mesh.name = "grass";
      this.object.add(mesh);
      return { blades, places, mesh };
    });
  }

  follow(): void {
    this.#stale = true;
  }

  update(): boolean {
    const { frame } = this.#context;
    define(this.#material, "WIND", this.sway ?? (frame.level.wind && !frame.reducedMotion));
    define(this.#material, "VARIED", frame.level.varied);
    define(this.#material, "HOLED", this.#fields.cells.holed);
    this.#fields.defineSheets(this.#material);
    this.object.position.copy(frame.origin);
    this.#placeFeet();
    if (this.#stale || frame.viewChanged || this.#fill !== this.#preview.fill) this.#choosePatches();
    return false;
  }

  dispose(): void {
    for (const { mesh } of this.#batches) mesh.geometry.dispose();
    this.#material.dispose();
  }

  #placeFeet(): void {
    const { eye, level } = this.#context.frame;
    let count = 0;
    for (let at = 0; at < this.characters.length && count < MOST_CHARACTERS; at++) {
      const feet = this.characters[at];
      if (feet && feet.distanceTo(eye) < level.bladeReach + 1) feet.toArray(this.#feet, 3 * count++);
    }
    this.#uniforms.feetCount.value = count;
  }

  #choosePatches(): void {
    const { store, frame } = this.#context;
    [this.#stale, this.#fill] = [false, this.#preview.fill];
    this.#uniforms.bladeLevel.value.set(frame.level.bladeShare, frame.level.bladeReach);
    const filled = store.materials.find(({ name }) => name === this.#fill?.material)?.cover?.density;
    for (const { places } of this.#batches) places.count = 0;
    for (const { column, row, blades } of grassPatches(store, frame, filled)) {
      this.#batches.findLast((batch) => batch.blades >= blades)?.places.add(column, row, 0, 0);
    }
    for (const { places, mesh } of this.#batches) {
      mesh.geometry.instanceCount = places.count;
      mesh.visible = places.count > 0;
    }
  }
}

function bladeMaterial(fields: Fields, uniforms: Record<string, IUniform>, hook: GrassHook | undefined) {
  const material = new MeshLambertMaterial({ side: DoubleSide });
  material.defines = { BLADE_VERTICES, MOST_BLADES, PATCH_METRES, FULL_METRES };
  const common = "$&\nvarying vec3 vBladeColour;\nvarying vec3 vBladeFacing;";
  const shape = hook?.glsl ?? "void shapeBlade(inout Blade blade) {}";
  return extend(material, {
    uniforms: { ...hook?.uniforms, ...fields.uniforms, ...uniforms },
    vertex: {
      common: [common, fields.glsl, pop, growth, shape, vertexStages].join("\n"),
      begin_vertex: "vec3 transformed = bladeVertex();",
    },
    fragment: {
      ...LAND_LIT,
      common,
      color_fragment: "diffuseColor.rgb = vBladeColour;",
      normal_fragment_begin: "vec3 normal = normalize(vBladeFacing);",
    },
  });
}
