import {
  BufferAttribute,
  type BufferGeometry,
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  MathUtils,
  Mesh,
} from "three";
import type { Tier } from "../model.ts";
import type { CopyBatch, ModelInstance } from "./instance.ts";
import type { InstancedMaterials } from "./materials.ts";

/** A copy's record, as stand.glsl reads it: each attribute's name, size and offset. */
const RECORD = [
  ["copyPlace", 4, 0],
  ["copyTraits", 4, 4],
  ["copyShape", 4, 8],
  ["copyReach", 1, 12],
] as const;
const RECORD_FLOATS = 13;
/** Changes are uploaded in blocks of this many records, to keep the uploads few as well as small. */
const BLOCK = 8;

/** The copies that one tier of one model draws. They stay packed, and only changed records are uploaded. */
export class Batch implements CopyBatch {
  readonly object = new Group();
  readonly #geometries: InstancedBufferGeometry[] = [];
  readonly #copies: ModelInstance[] = [];
  readonly #changedBlocks = new Set<number>();
  #records = new Float32Array(8 * BLOCK * RECORD_FLOATS);
  #buffer: InstancedInterleavedBuffer | undefined;

  constructor({ pieces, castsShadow }: Tier, materials: InstancedMaterials) {
    for (const piece of pieces) {
      const { surface, depth, distance } = materials.of(piece);
      const mesh = new Mesh(instanced(piece.geometry), surface);
      mesh.customDepthMaterial = depth;
      mesh.customDistanceMaterial = distance;
      mesh.castShadow = castsShadow;
      const { geometry } = mesh;
      geometry.setDrawRange(0, piece.shadowFrom ?? Infinity);
      mesh.onBeforeShadow = () => geometry.setDrawRange(piece.shadowFrom ?? 0, piece.casting ?? Infinity);
      mesh.onAfterShadow = () => geometry.setDrawRange(0, piece.shadowFrom ?? Infinity);
      mesh.receiveShadow = true;
      mesh.frustumCulled = false;
      // The geometry lies at the origin until the shader stands it, so three's raycaster would be misled.
      mesh.raycast = () => {};
      this.#geometries.push(mesh.geometry);
      this.object.add(mesh);
    }
  }

  get isEmpty(): boolean {
    return this.#copies.length === 0;
  }

  add(copy: ModelInstance): void {
    copy.batch = this;
    copy.slot = this.#copies.push(copy) - 1;
    if (this.#copies.length * RECORD_FLOATS > this.#records.length) {
      const larger = new Float32Array(this.#records.length * 2);
      larger.set(this.#records);
      this.#records = larger;
    }
    this.write(copy);
  }

  remove(copy: ModelInstance): void {
    const last = this.#copies.pop();
    copy.batch = undefined;
    if (!last || last === copy) return;
    last.slot = copy.slot;
    this.#copies[last.slot] = last;
    this.write(last);
  }

  write(copy: ModelInstance): void {
    const { x, y, z, yaw, pitch = 0, roll = 0, scale, scales } = copy.placement;
    const [wide, high, deep] = scales ?? [scale, scale, scale];
    // biome-ignore format: A line for each attribute.
    const record = [
      x, y, z, scale,
      MathUtils.degToRad(yaw), (copy.stretch * high) / scale, copy.seed, copy.born,
      MathUtils.degToRad(pitch), MathUtils.degToRad(roll), wide / scale, deep / scale,
      copy.drawDistance,
    ];
    this.#records.set(record, copy.slot * RECORD_FLOATS);
    this.#changedBlocks.add(Math.floor(copy.slot / BLOCK));
  }

  /** Hands what changed to the next render. */
  flush(): void {
    if (this.#buffer?.array !== this.#records) this.#renewBuffer();
    else if (this.#changedBlocks.size > 0) {
      const floats = BLOCK * RECORD_FLOATS;
      for (const block of this.#changedBlocks) this.#buffer.addUpdateRange(block * floats, floats);
      this.#buffer.needsUpdate = true;
    }
    this.#changedBlocks.clear();
    this.object.visible = this.#copies.length > 0;
    for (const geometry of this.#geometries) geometry.instanceCount = this.#copies.length;
  }

  dispose(): void {
    for (const geometry of this.#geometries) geometry.dispose();
  }

  #renewBuffer(): void {
    // Disposing of a geometry is the only way to have three free its old buffer.
    this.dispose();
    const buffer = new InstancedInterleavedBuffer(this.#records, RECORD_FLOATS).setUsage(DynamicDrawUsage);
    for (const geometry of this.#geometries) {
      for (const [name, size, offset] of RECORD) {
        geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
      }
    }
    this.#buffer = buffer;
  }
}

/** Shares the source's arrays but not its GPU buffers, so that either can be disposed of alone. */
function instanced({ attributes, index }: BufferGeometry): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  for (const [name, { array, itemSize }] of Object.entries(attributes)) {
    geometry.setAttribute(name, new BufferAttribute(array, itemSize));
  }
  return geometry.setIndex(index && new BufferAttribute(index.array, 1));
}
