import type { GroundChange, GroundStore } from "@spawnite/client";
import { Group, type PerspectiveCamera, type WebGLRenderer } from "three";
import { type Drape, HeightField } from "./heights/height-field.ts";
import { Sea } from "./scenery/sea.ts";
import { Surface } from "./surface/surface.ts";
import { SwatchField } from "./surface/swatch-field.ts";

/** Draws a ground store and its sea. Add it to a scene at the origin, and call `update` before each render. */
export class Ground extends Group {
  readonly #store: GroundStore;
  readonly #heights = new HeightField();
  readonly #swatches = new SwatchField();
  readonly #surface = new Surface(this.#heights, this.#swatches);
  readonly #sea = new Sea(this.#heights);
  readonly #stopFollowing: () => void;

  constructor(store: GroundStore) {
    super();
    this.#store = store;
    const follow = (change: GroundChange) => {
      this.#heights.follow(store, change);
      this.#swatches.follow(store, change);
    };
    follow({ written: [] });
    this.#stopFollowing = store.on("change", follow);
    this.add(this.#surface.mesh, this.#sea.mesh);
  }

  /** For shaders of your own that lie on the ground. */
  get drape(): Drape {
    return this.#heights;
  }

  /** Uploads what was written since the last call, and fits the detail to the camera. */
  update(renderer: WebGLRenderer, camera: PerspectiveCamera): void {
    this.#surface.mesh.visible = this.#sea.mesh.visible = this.#store.sheets.length > 0;
    camera.updateMatrixWorld();
    this.#heights.upload(renderer);
    this.#swatches.upload(renderer);
    this.#surface.update(this.#store, camera);
    this.#sea.update(this.#store.sea, camera);
  }

  override dispose(): void {
    super.dispose();
    this.#stopFollowing();
    this.#heights.dispose();
    this.#swatches.dispose();
    this.#surface.dispose();
    this.#sea.dispose();
  }
}
