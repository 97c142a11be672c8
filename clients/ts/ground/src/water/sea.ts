import { Color, Mesh, type MeshStandardMaterial, RingGeometry, Vector3 } from "three";
import type { Fields } from "../fields.ts";
import type { Part, PartContext } from "../frame/part.ts";
import type { Surroundings } from "../surroundings/surroundings.ts";
import { waterMaterial } from "./material.ts";

/** In far planes: enough for the corners of a wide view. */
const REACH = 2;

/** The sea, out to as far as the camera sees if it reaches the map's edge. */
export class Sea implements Part {
  readonly object: Mesh<RingGeometry, MeshStandardMaterial>;
  readonly shallowColour = new Color("#52d2c6");
  readonly deepColour = new Color("#2470a4");
  readonly #context: PartContext;
  readonly #fields: Fields;
  readonly #surroundings: Surroundings;
  readonly #isOpen = { value: false };

  constructor(context: PartContext, fields: Fields, surroundings: Surroundings) {
    [this.#context, this.#fields, this.#surroundings] = [context, fields, surroundings];
    this.object = new Mesh(disc(), waterMaterial("sea", fields, this, { openSea: this.#isOpen }));
    this.object.name = "sea";
    this.object.receiveShadow = true;
    this.object.frustumCulled = false;
  }

  follow(): void {}

  update(): boolean {
    const { eye, far } = this.#context.frame;
    // Rounded as the GPU will have it, or the waves would shift by the difference.
    this.object.position.set(Math.fround(eye.x), this.#fields.sea, Math.fround(eye.z));
    this.#fields.defineSheets(this.object.material);
    this.object.scale.set(far * REACH, 1, far * REACH);
    this.#isOpen.value = this.#surroundings.hasOpenSea;
    return false;
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}

/** Its rings crowd toward the eye, since a huge triangle is interpolated too coarsely up close. */
function disc(): RingGeometry {
  const geometry = new RingGeometry(0, 1, 24, 12).rotateX(-Math.PI / 2);
  const [positions, point] = [geometry.getAttribute("position"), new Vector3()];
  for (let at = 0; at < positions.count; at++) {
    point.fromBufferAttribute(positions, at).multiplyScalar(point.length() ** 3);
    positions.setXYZ(at, point.x, 0, point.z);
  }
  return geometry;
}
