import { type IUniform, type Material, MeshDepthMaterial, MeshDistanceMaterial } from "three";
import type { Frame } from "../../frame/frame.ts";
import { extend } from "../../shaders/extend.ts";
import pop from "../../shaders/pop.glsl?raw";
import type { Piece } from "../model.ts";
import translucency from "../nature/translucency.glsl?raw";
import vary from "../nature/vary.glsl?raw";
import stand from "./stand.glsl?raw";

/** A material that draws a batch of copies, with those that draw their shadows. */
export interface InstancedMaterial {
  readonly surface: Material;
  readonly depth: Material;
  readonly distance: Material;
}

const TURN_NORMAL = `$&
objectNormal = turned(objectNormal);
#ifdef USE_TANGENT
objectTangent = turned(objectTangent);
#endif`;

const RIGID = {
  shape: { common: `$&\n${pop}\n${stand}`, begin_vertex: "$&\ntransformed = stood(transformed);" },
  shading: { beginnormal_vertex: TURN_NORMAL },
  fragment: {},
};

const VARIED = {
  shape: {
    common: `$&\n${pop}\n${stand}\n${vary}`,
    begin_vertex: "$&\ntransformed = stood(varied(transformed));",
  },
  shading: { beginnormal_vertex: TURN_NORMAL, color_vertex: "$&\nvColor.rgb = tinted(vColor.rgb);" },
  fragment: {
    common: `$&\n${translucency}`,
    aomap_fragment: "reflectedLight.indirectDiffuse = throughLeaves(reflectedLight.indirectDiffuse, normal);",
  },
};

/** Makes each model's materials draw copies, and keeps what it made. */
export class InstancedMaterials {
  readonly #uniforms: Record<string, IUniform>;
  readonly #made = new Map<Material, InstancedMaterial>();

  constructor(frame: Frame) {
    this.#uniforms = {
      ...frame.uniforms,
      smallScatterReach: {
        get value() {
          return frame.level.smallScatterReach;
        },
      },
      windBlows: {
        get value() {
          return frame.level.wind && !frame.reducedMotion;
        },
      },
    };
  }

  of({ geometry, material }: Piece): InstancedMaterial {
    const known = this.#made.get(material);
    if (known) return known;
    const uniforms = this.#uniforms;
    const { shape, shading, fragment } = geometry.hasAttribute("clump") ? VARIED : RIGID;
    const finish = {
      surface: extend(material.clone(), { uniforms, vertex: { ...shape, ...shading }, fragment }),
      depth: extend(new MeshDepthMaterial(), { uniforms, vertex: shape }),
      distance: extend(new MeshDistanceMaterial(), { uniforms, vertex: shape }),
    };
    this.#made.set(material, finish);
    return finish;
  }

  dispose(): void {
    for (const finish of this.#made.values())
      for (const material of Object.values(finish)) material.dispose();
    this.#made.clear();
  }
}
