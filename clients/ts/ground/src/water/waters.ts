import { type GroundStore, toMetres, type WaterPane } from "@spawnite/client";
import {
  Color,
  Float32BufferAttribute,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  type MeshStandardMaterial,
} from "three";
import type { Fields } from "../fields.ts";
import type { Part, PartContext } from "../frame/part.ts";
import { waterMaterial } from "./material.ts";

/** The lakes and rivers, in one draw call. */
export class Waters implements Part {
  readonly object: Mesh<InstancedBufferGeometry, MeshStandardMaterial>;
  readonly shallowColour = new Color("#58bdb4");
  readonly deepColour = new Color("#1f5f86");
  readonly #store: GroundStore;
  #drawn: readonly WaterPane[] | undefined;

  constructor({ store }: PartContext, fields: Fields) {
    this.#store = store;
    this.object = new Mesh(new InstancedBufferGeometry(), waterMaterial("inland", fields, this));
    this.object.name = "waters";
    this.object.receiveShadow = true;
    this.object.frustumCulled = false;
    // They lie above the sea, which must already be there to show through them.
    this.object.renderOrder = 1;
  }

  follow(): void {}

  update(): boolean {
    const { waters, grid } = this.#store;
    if (waters === this.#drawn || !grid) return false;
    this.#drawn = waters;
    const rects = waters.flatMap(({ column, row, width, height }) => [
      ...toMetres(grid, column, row),
      ...toMetres(grid, column + width, row + height),
    ]);
    this.object.geometry.dispose();
    this.object.geometry = panes(
      rects,
      waters.flatMap(({ levels }) => levels),
    );
    this.object.material.visible = waters.length > 0;
    return false;
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}

function panes(rects: number[], levels: number[]): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry().setIndex([0, 2, 1, 1, 2, 3]);
  geometry.setAttribute("position", new Float32BufferAttribute([0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1], 3));
  geometry.setAttribute("normal", new Float32BufferAttribute([0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0], 3));
  geometry.setAttribute("paneRect", new InstancedBufferAttribute(new Float32Array(rects), 4));
  geometry.setAttribute("paneLevels", new InstancedBufferAttribute(new Float32Array(levels), 4));
  geometry.instanceCount = rects.length / 4;
  return geometry;
}
