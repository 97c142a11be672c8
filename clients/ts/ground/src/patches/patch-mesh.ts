import {
  Float32BufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  MeshDepthMaterial,
  MeshStandardMaterial,
} from "three";
import type { Fields } from "../fields.ts";
import { define } from "../shaders/defines.ts";
import { type Extension, extend } from "../shaders/extend.ts";
import type { Instances } from "../shaders/instances.ts";
import { LAND_LIT } from "../sky/land-lit.ts";
import { Patches } from "./patches.ts";
import { PATCH_QUADS } from "./quadtree.ts";

export interface PatchShape {
  /** Of quads, each `PATCH_QUADS` long. A vertex's position is its column, 0 and its row. */
  readonly rows: number;
  readonly places: Instances;
  readonly uniforms: Extension["uniforms"];
  /** Defines `vec3 placeVertex()`, which counts from `viewOrigin` and sets `vNear` to the same. */
  readonly vertex: string;
  /** What the chunks of `shading` call. */
  readonly fragment: string;
  readonly shading: Extension["fragment"];
}

const CUT_HOLES = `$&
  #ifdef HOLED
    if (isHole(pointOf(vNear.xz + viewOrigin.xz))) discard;
  #endif`;

/** A sheet of quads that its vertex shader lays on the ground, instanced, and casting the same shadow. */
export class PatchMesh extends Mesh<InstancedBufferGeometry, MeshStandardMaterial> {
  override readonly customDepthMaterial: MeshDepthMaterial;
  readonly #fields: Fields;

  constructor(fields: Fields, shape: PatchShape) {
    const uniforms = { ...fields.uniforms, ...shape.uniforms };
    const common = `$&\nuniform vec3 viewOrigin;\nvarying vec3 vNear;\n${fields.glsl}`;
    const vertex = {
      common: `${common}\n#define PATCH_QUADS ${PATCH_QUADS}.0\n${Patches.glsl}\n${shape.vertex}`,
      begin_vertex: "vec3 transformed = placeVertex();",
    };
    const fragment = { common, clipping_planes_fragment: CUT_HOLES };
    const shaded = {
      ...fragment,
      ...LAND_LIT,
      clipping_planes_pars_fragment: `$&\n${shape.fragment}`,
      ...shape.shading,
    };
    super(sheetOf(shape), extend(new MeshStandardMaterial(), { uniforms, vertex, fragment: shaded }));
    this.customDepthMaterial = extend(new MeshDepthMaterial(), { uniforms, vertex, fragment });
    this.#fields = fields;
    this.castShadow = this.receiveShadow = true;
    this.frustumCulled = false;
  }

  define(name: string, on: boolean): void {
    define(this.material, name, on);
    define(this.customDepthMaterial, name, on);
  }

  defineSheets(): void {
    this.#fields.defineSheets(this.material);
    this.#fields.defineSheets(this.customDepthMaterial);
  }

  override dispose(): void {
    super.dispose();
    for (const owned of [this.geometry, this.material, this.customDepthMaterial]) owned.dispose();
  }
}

function sheetOf({ rows, places }: PatchShape): InstancedBufferGeometry {
  const [positions, indices]: [number[], number[]] = [[], []];
  const stride = PATCH_QUADS + 1;
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= PATCH_QUADS; column++) {
      const at = row * stride + column;
      positions.push(column, 0, row);
      if (row < rows && column < PATCH_QUADS)
        indices.push(at, at + stride, at + 1, at + 1, at + stride, at + stride + 1);
    }
  }
  const up = positions.map((_, at) => Number(at % 3 === 1));
  const geometry = new InstancedBufferGeometry().setIndex(indices);
  geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
  geometry.setAttribute("normal", new Float32BufferAttribute(up, 3));
  return geometry.setAttribute("patchPlace", places.attribute);
}
