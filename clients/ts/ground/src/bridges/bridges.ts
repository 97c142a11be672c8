import type { GroundStore } from "@spawnite/client";
import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshStandardMaterial,
  type Ray,
  Raycaster,
} from "three";
import type { Part, PartContext } from "../frame/part.ts";
import { seeded } from "../models/random.ts";
import { extend } from "../shaders/extend.ts";
import { LAND_LIT } from "../sky/land-lit.ts";
import { BLOCK_TRIANGLES, type Block, beam, pier, post, slab, slice } from "./blocks.ts";
import { BRIDGE, type Bridge, bridgesOn, SIDES } from "./spans.ts";

const COLOURS = {
  plank: new Color("#a5835b"),
  rail: new Color("#86613f"),
  girder: new Color("#54402e"),
  stone: new Color("#9b978d"),
};
const PLANKS_A_BAY = 5;
const PLANK_DEPTH = 0.1;

/** Draws the roads' bridges: a timber deck and rails, on stone piers. Each is one draw call. */
export class Bridges implements Part {
  readonly object = new Group();
  readonly material = new MeshStandardMaterial({ vertexColors: true, roughness: 0.9 });
  readonly #store: GroundStore;
  readonly #meshes = new Map<Bridge, Mesh>();
  #isStale = false;

  constructor({ store, frame }: PartContext) {
    this.#store = store;
    extend(this.material, { uniforms: frame.uniforms, fragment: LAND_LIT });
    this.object.name = "bridges";
  }

  follow(): void {
    this.#isStale = true;
  }

  update(): boolean {
    if (this.#isStale) this.#show(bridgesOn(this.#store));
    this.#isStale = false;
    return false;
  }

  /** The road of the first bridge that a ray meets, of those drawn. The ground may hide it. */
  pick(ray: Ray): { name: string; distance: number } | undefined {
    const [hit] = new Raycaster(ray.origin, ray.direction).intersectObject(this.object);
    return hit && { name: hit.object.name, distance: hit.distance };
  }

  dispose(): void {
    this.#show([]);
    this.material.dispose();
  }

  #show(bridges: readonly Bridge[]): void {
    const fresh = new Set(bridges);
    for (const [bridge, mesh] of this.#meshes) {
      if (fresh.delete(bridge)) continue;
      mesh.removeFromParent().geometry.dispose();
      this.#meshes.delete(bridge);
    }
    for (const bridge of fresh) {
      const mesh = meshOf(bridge, this.material);
      this.#meshes.set(
        bridge,
        Object.assign(mesh, { name: bridge.road, castShadow: true, receiveShadow: true }),
      );
      this.object.add(mesh);
    }
  }
}

/** It stands at its first corner, so that its vertices are small numbers however far off it is. */
function meshOf(bridge: Bridge, material: MeshStandardMaterial): Mesh {
  const [positions, colours, random]: [number[], number[], ReturnType<typeof seeded>] = [[], [], seeded(1)];
  for (const [block, { r, g, b }] of partsOf(bridge)) {
    const shade = random(0.82, 1.12);
    for (const corner of BLOCK_TRIANGLES) {
      positions.push(...(block[corner] ?? []));
      colours.push(r * shade, g * shade, b * shade);
    }
  }
  const corner = positions.slice(0, 3);
  const offsets = positions.map((value, at) => value - (corner[at % 3] ?? 0));
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(offsets, 3));
  geometry.setAttribute("color", new Float32BufferAttribute(colours, 3));
  geometry.computeVertexNormals();
  const mesh = new Mesh(geometry, material);
  if (corner.length > 0) mesh.position.fromArray(corner);
  mesh.updateMatrixWorld();
  return mesh;
}

function* partsOf({ bays, piers }: Bridge): Generator<[Block, Color]> {
  const { deckDepth, railHeight } = BRIDGE;
  for (const [index, bay] of bays.entries()) {
    const planks = slab(bay, [-PLANK_DEPTH, 0], -0.12);
    for (let plank = 0; plank < PLANKS_A_BAY; plank++) {
      yield [slice(planks, [(plank + 0.03) / PLANKS_A_BAY, (plank + 0.97) / PLANKS_A_BAY]), COLOURS.plank];
    }
    yield [slab(bay, [-deckDepth, -PLANK_DEPTH / 3], 0.1), COLOURS.girder];
    for (const side of SIDES.filter((it) => bay.rails.includes(it))) {
      yield [beam(bay, side, [railHeight - 0.1, railHeight]), COLOURS.rail];
      yield [beam(bay, side, [0.45, 0.57], 0.07), COLOURS.rail];
      const isLast = !bays[index + 1]?.rails.includes(side);
      for (const at of isLast ? [bay.from, bay.to] : [bay.from]) {
        yield [post(at, side, [-deckDepth - 0.1, railHeight + 0.12], 0.2), COLOURS.rail];
      }
    }
  }
  for (const each of piers) yield [pier(each), COLOURS.stone];
}
