import {
  type FittedFeature,
  type GroundGrid,
  type GroundStore,
  haveSameItems,
  toMetres,
  type WaterPane,
} from "@spawnite/client";
import {
  Color,
  Float32BufferAttribute,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  type MeshStandardMaterial,
  type Texture,
  type Vector3,
} from "three";
import type { Fields } from "../fields.ts";
import type { Part, PartContext } from "../frame/part.ts";
import { FlowMap } from "./flow-map.ts";
import { waterMaterial } from "./material.ts";

/** The lakes and rivers, in one draw call. */
export class Waters implements Part {
  readonly object: Mesh<InstancedBufferGeometry, MeshStandardMaterial>;
  readonly shallowColour = new Color("#58bdb4");
  readonly deepColour = new Color("#1f5f86");
  readonly #store: GroundStore;
  readonly #origin: Vector3;
  readonly #fields: Fields;
  readonly #flowMap: { value: Texture | null } = { value: null };
  #flow: { map: FlowMap; grid: GroundGrid; rivers: FittedFeature[] } | undefined;
  #drawn: readonly WaterPane[] | undefined;
  #isStale = false;

  constructor({ store, frame }: PartContext, fields: Fields) {
    [this.#store, this.#origin, this.#fields] = [store, frame.origin, fields];
    this.object = new Mesh(
      new InstancedBufferGeometry(),
      waterMaterial("inland", fields, this, { flowMap: this.#flowMap }),
    );
    this.object.name = "waters";
    this.object.receiveShadow = true;
    this.object.frustumCulled = false;
    // They lie above the sea, which must already be there to show through them.
    this.object.renderOrder = 1;
  }

  follow(): void {
    this.#isStale = true;
  }

  update(): boolean {
    const { waters, grid } = this.#store;
    this.object.position.copy(this.#origin);
    this.#fields.defineSheets(this.object.material);
    if (!this.#isStale || !grid) return false;
    this.#isStale = false;
    const [before, flow] = [this.#flow?.map, this.#flowOn(grid)];
    if (waters === this.#drawn && flow === before) return false;
    this.#drawn = waters;
    const rects = waters.flatMap(({ column, row, width, height }) => [
      ...toMetres(grid, column, row),
      ...toMetres(grid, column + width, row + height),
    ]);
    this.object.geometry.dispose();
    this.object.geometry = panes(
      rects,
      waters.flatMap(({ levels }) => levels),
      waters.flatMap((pane) => flow.rectOf(pane)),
    );
    this.object.material.visible = waters.length > 0;
    return false;
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
    this.#flowMap.value?.dispose();
  }

  #flowOn(grid: GroundGrid): FlowMap {
    const rivers = this.#store.features.filter(({ speeds }) => speeds.length > 0);
    if (this.#flow?.grid === grid && haveSameItems(rivers, this.#flow.rivers)) return this.#flow.map;
    this.#flow = { map: new FlowMap(grid, rivers), grid, rivers };
    this.#flowMap.value?.dispose();
    this.#flowMap.value = this.#flow.map.texture;
    return this.#flow.map;
  }
}

function panes(rects: number[], levels: number[], flows: number[]): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry().setIndex([0, 2, 1, 1, 2, 3]);
  geometry.setAttribute("position", new Float32BufferAttribute([0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1], 3));
  geometry.setAttribute("normal", new Float32BufferAttribute([0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0], 3));
  geometry.setAttribute("paneRect", new InstancedBufferAttribute(new Float32Array(rects), 4));
  geometry.setAttribute("paneLevels", new InstancedBufferAttribute(new Float32Array(levels), 4));
  geometry.setAttribute("paneFlow", new InstancedBufferAttribute(new Float32Array(flows), 4));
  geometry.instanceCount = rects.length / 4;
  return geometry;
}
