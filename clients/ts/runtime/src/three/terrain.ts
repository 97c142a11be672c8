import { Ground, type GroundOptions } from "@spawnite/ground";
import { type PerspectiveCamera, Vector3, type WebGLRenderer } from "three";
import type { GameMap } from "../map/game-map.ts";

/** How far the camera moves before the map is asked for the ground round it again. */
const STEP_METRES = 4;
/** After ground has failed to come, as when the network drops. */
const RETRY_MS = 3000;

const eye = new Vector3();

/** A map's `Ground`, which fetches the detail round the camera as that moves, and logs its problems. */
export class Terrain extends Ground {
  readonly map: GameMap;
  readonly #lookedFrom = new Vector3(Infinity, 0, 0);
  #retryAt = 0;

  constructor(map: GameMap, options: GroundOptions = {}) {
    super(map.store, { files: map.files, ...options });
    this.map = map;
    this.addEventListener("problem", ({ message }) => console.warn(message));
  }

  override update(renderer: WebGLRenderer, camera: PerspectiveCamera): boolean {
    if (
      camera.getWorldPosition(eye).distanceTo(this.#lookedFrom) > STEP_METRES &&
      performance.now() >= this.#retryAt
    ) {
      this.#lookedFrom.copy(eye);
      this.map.lookFrom([eye.x, eye.z]).catch((error: Error) => this.#failed(error));
    }
    return super.update(renderer, camera);
  }

  #failed({ message }: Error): void {
    // Every call that was waiting fails together.
    if (performance.now() < this.#retryAt) return;
    this.#retryAt = performance.now() + RETRY_MS;
    this.#lookedFrom.x = Infinity;
    this.dispatchEvent({ type: "problem", message });
  }
}
