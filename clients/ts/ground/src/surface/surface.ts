import type { GroundChange } from "@spawnite/client";
import { Group, Vector3, type WebGLRenderer } from "three";
import type { Fields } from "../fields.ts";
import { ForestField } from "../forest/forest-field.ts";
import type { Part, PartContext } from "../frame/part.ts";
import { PatchMesh } from "../patches/patch-mesh.ts";
import { Patches } from "../patches/patches.ts";
import { PATCH_QUADS } from "../patches/quadtree.ts";
import type { Overlays } from "../preview.ts";
import blend from "./blend.glsl?raw";
import type { MaskOverlay } from "./mask-overlay.ts";
import overlayStages from "./overlays.glsl?raw";
import sampling from "./sampling.glsl?raw";
import surfaceFragment from "./surface.fragment.glsl?raw";
import surfaceVertex from "./surface.vertex.glsl?raw";
import wallFragment from "./wall.fragment.glsl?raw";
import wallVertex from "./wall.vertex.glsl?raw";
import water from "./water.glsl?raw";

/** The ground in one draw call, and the cut earth under its edge in another. An edit changes neither mesh. */
export class Surface implements Part {
  readonly object = new Group();
  readonly #context: PartContext;
  readonly #fields: Fields;
  readonly #forest: ForestField;
  readonly #overlays: Overlays;
  readonly #mask: MaskOverlay;
  readonly #overlaysOn = new Vector3();
  readonly #patches: Patches;
  readonly #top: PatchMesh;
  readonly #wall: PatchMesh;
  #stale = true;

  constructor(
    context: PartContext,
    fields: Fields,
    forest: ForestField,
    overlays: Overlays,
    mask: MaskOverlay,
  ) {
    [this.#context, this.#fields, this.#overlays, this.#mask] = [context, fields, overlays, mask];
    this.#forest = forest;
    const patches = new Patches(context);
    this.#patches = patches;
    this.#top = new PatchMesh(fields, {
      rows: PATCH_QUADS,
      places: patches.places,
      uniforms: {
        ...patches.uniforms,
        ...forest.uniforms,
        ...mask.uniforms,
        overlaysOn: { value: this.#overlaysOn },
      },
      vertex: surfaceVertex,
      fragment: [sampling, blend, water, overlayStages, ForestField.glsl, surfaceFragment].join("\n"),
      shading: {
        color_fragment: "Finish ground = groundFinish();\ndiffuseColor.rgb = ground.colour;",
        roughnessmap_fragment: "float roughnessFactor = ground.roughness;",
        normal_fragment_maps: "normal = normalize(mat3(viewMatrix) * ground.normal);",
        aomap_fragment: "finishLight(ground, normal, geometryViewDir, reflectedLight);",
      },
    });
    this.#wall = new PatchMesh(fields, {
      rows: 1,
      places: patches.walls,
      uniforms: patches.uniforms,
      vertex: wallVertex,
      fragment: wallFragment,
      shading: {
        color_fragment: "Wall wall = wallHere();\ndiffuseColor.rgb = wall.colour;",
        normal_fragment_maps: "normal = normalize(mat3(viewMatrix) * wall.normal);",
      },
    });
    const { geometry } = this.#top;
    this.#top.onBeforeShadow = () => {
      geometry.instanceCount = patches.places.count;
    };
    this.#top.onBeforeRender = () => {
      geometry.instanceCount = patches.inView;
    };
    // The costliest pixels go last of the opaque ones, so that those hidden are never shaded.
    this.#top.renderOrder = 0.5;
    this.#top.name = "surface";
    this.#wall.name = "wall";
    this.object.add(this.#top, this.#wall);
  }

  follow(change: GroundChange): void {
    this.#forest.follow(change);
    this.#stale = true;
  }

  update(renderer: WebGLRenderer): boolean {
    const { frame, store } = this.#context;
    const overlays = this.#overlays;
    this.#overlaysOn.set(Number(overlays.contours), Number(overlays.slope), Number(overlays.grid));
    this.#top.define("OVERLAID", overlays.contours || overlays.slope || overlays.grid || this.#mask.isShown);
    this.#top.define("MASKED", this.#mask.isShown);
    this.#top.define("VARIED", frame.level.varied);
    this.#top.define("HOLED", this.#fields.cells.holed);
    this.#top.define("LARGE_LAYERS", this.#fields.hasLargeLayers);
    this.#top.define("UNPAINTED", store.materialSheets.length === 0);
    this.#top.define("FORESTED", this.#forest.isShown);
    this.#top.defineSheets();
    this.#wall.defineSheets();
    this.#forest.update(renderer);
    this.object.position.copy(frame.origin);
    if (!this.#stale && !frame.viewChanged) return false;
    this.#stale = false;
    this.#patches.select();
    this.#wall.geometry.instanceCount = this.#patches.walls.count;
    return false;
  }

  dispose(): void {
    this.#top.dispose();
    this.#wall.dispose();
    this.#forest.dispose();
  }
}
