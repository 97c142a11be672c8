import {
  type IUniform,
  type Material,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshDistanceMaterial,
} from "three";
import type { Frame } from "../../frame/frame.ts";
import { extend } from "../../shaders/extend.ts";
import pop from "../../shaders/pop.glsl?raw";
import treeReach from "../../shaders/tree-reach.glsl?raw";
import { LAND_LIT } from "../../sky/land-lit.ts";
import impostorFragment from "../detail/impostor.fragment.glsl?raw";
import impostorVertex from "../detail/impostor.vertex.glsl?raw";
import { type Appearance, type Piece, piecesOf } from "../model.ts";
import translucency from "../nature/translucency.glsl?raw";
import vary from "../nature/vary.glsl?raw";
import standStages from "./stand.glsl?raw";

const stand = `${treeReach}\n${standStages}`;

/** A material that draws a batch of copies, with those that draw their shadows. */
export interface InstancedMaterial {
  readonly surface: Material;
  readonly depth: Material;
  readonly distance: Material;
}

const TURN_NORMAL = `$&
objectNormal = turned(objectNormal / copyScales());
#ifdef USE_TANGENT
objectTangent = turned(objectTangent * copyScales());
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

const IMPOSTOR_CUTOUT = { common: `$&\n${impostorFragment}`, map_fragment: "diffuseColor.rgb = pictured();" };

const IMPOSTOR = {
  shape: {
    common: `$&\n${pop}\n${stand}\n${impostorVertex}`,
    begin_vertex: "$&\ntransformed = stood(facingTheEye(position.xy, 0.0));",
  },
  shading: {
    beginnormal_vertex: "$&\nobjectNormal = normalize(towardTheEye());",
    // Brought forward, clear of the ground and of its own shadow.
    begin_vertex: "$&\ntransformed = stood(facingTheEye(position.xy, 0.5));",
  },
  fragment: {
    ...IMPOSTOR_CUTOUT,
    normal_fragment_maps: "normal = picturedNormal(diffuseColor.rgb);",
    emissivemap_fragment: "showUnlit(diffuseColor.rgb, totalEmissiveRadiance);",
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

  of({ geometry, material, impostor }: Piece): InstancedMaterial {
    const known = this.#made.get(material);
    if (known) return known;
    const uniforms = { ...this.#uniforms, ...impostor?.uniforms };
    const ofMesh = geometry.hasAttribute("clump") ? VARIED : RIGID;
    const { shape, shading, fragment } = impostor ? IMPOSTOR : ofMesh;
    const shadow = { uniforms, vertex: shape, fragment: impostor && IMPOSTOR_CUTOUT };
    const lit = material instanceof MeshBasicMaterial ? {} : LAND_LIT;
    const finish = {
      surface: extend(material.clone(), {
        uniforms,
        vertex: { ...shape, ...shading },
        fragment: { ...lit, ...fragment },
      }),
      depth: extend(new MeshDepthMaterial(), shadow),
      distance: extend(new MeshDistanceMaterial(), shadow),
    };
    this.#made.set(material, finish);
    return finish;
  }

  /** Frees what was made for a look that nothing draws any more. */
  release(look: Appearance): void {
    for (const { material } of piecesOf(look)) {
      for (const made of Object.values(this.#made.get(material) ?? {})) (made as Material).dispose();
      this.#made.delete(material);
    }
  }

  dispose(): void {
    for (const finish of this.#made.values())
      for (const material of Object.values(finish)) material.dispose();
    this.#made.clear();
  }
}
