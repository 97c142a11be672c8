/// <reference path="./meshopt-simplifier.d.ts" />
import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Vector3 } from "three";
import { MeshoptSimplifier } from "three/addons/libs/meshopt_simplifier.module.js";
import type { Piece } from "../model.ts";
import { hash } from "../random.ts";

export const { ready } = MeshoptSimplifier;

/** A leaf is a loose open patch of at most this many triangles, and this share of its model's size. */
const LEAF = { triangles: 24, size: 0.25 };
/** Fewer loose patches than this are taken for parts that would be missed. */
const FEWEST_LEAVES = 100;
/** How much a change in each attribute counts, against one of position. */
const WEIGHTS = { normal: 0.1, uv: 0.5, color: 0.5 };

/** Makes coarser versions of one piece. */
export class Simplifier {
  readonly #geometry: BufferGeometry;
  readonly #positions: Float32Array;
  /** The corners of each leaf, in the order that they are kept. */
  readonly #leaves: number[][];
  /** The corners of everything else. */
  readonly #body: Uint32Array;
  readonly #attributes: Float32Array;
  readonly #weights: number[] = [];

  /** The geometry is indexed, in plain floats. `size` is the whole model's, in metres. */
  constructor({ geometry, material }: Piece, size: number) {
    this.#geometry = geometry;
    this.#positions = Float32Array.from(geometry.getAttribute("position").array);
    const all = Uint32Array.from(geometry.index?.array ?? []);
    const corners = all.subarray(0, all.length - (all.length % 3));
    const mayBeFoliage = material.alphaTest > 0 || material.transparent || material.side === DoubleSide;
    const leaves = mayBeFoliage ? this.#findLeaves(corners, size) : [];
    this.#leaves = leaves.length >= FEWEST_LEAVES ? leaves : [];
    const inLeaves = new Set(this.#leaves.flat());
    this.#body = corners.filter((corner) => !inLeaves.has(corner));

    const columns = Object.entries(WEIGHTS).flatMap(([name, weight]) => {
      const attribute = geometry.attributes[name];
      return attribute
        ? Array.from({ length: attribute.itemSize }, (_, at) => ({ attribute, at, weight }))
        : [];
    });
    const count = this.#positions.length / 3;
    this.#attributes = new Float32Array(count * columns.length);
    for (const [column, { attribute, at, weight }] of columns.entries()) {
      this.#weights.push(weight);
      for (let row = 0; row < count; row++)
        this.#attributes[row * columns.length + column] = attribute.getComponent(row, at);
    }
  }

  /** About `share` of the triangles, or more where fewer would move the surface by over `error` metres. */
  keeping(share: number, error: number): BufferGeometry {
    const leaves = this.#leaves.slice(0, Math.ceil(this.#leaves.length * share));
    const positions = this.#positions.slice();
    // Leaves cannot be merged, so some go, and the rest grow to cover nearly as much.
    const growth = (this.#leaves.length / leaves.length) ** 0.42;
    const [point, centre] = [new Vector3(), new Vector3()];
    for (const leaf of leaves) {
      this.#boundsOf(leaf).getCenter(centre);
      for (const corner of new Set(leaf))
        point
          .fromArray(positions, corner * 3)
          .sub(centre)
          .multiplyScalar(growth)
          .add(centre)
          .toArray(positions, corner * 3);
    }
    return this.#packed([...this.#simplifiedBody(share, error), ...leaves.flat()], positions);
  }

  #simplifiedBody(share: number, error: number): Uint32Array {
    const [body, positions] = [this.#body, this.#positions];
    if (body.length === 0) return body;
    const target = Math.min(body.length, 3 * Math.max(Math.round((body.length / 3) * share), 4));
    const relative = error / MeshoptSimplifier.getScale(positions, 3) || 0;
    const collapse = (...flags: ("Permissive" | "Prune")[]) =>
      MeshoptSimplifier.simplifyWithAttributes(
        body,
        positions,
        3,
        this.#attributes,
        this.#weights.length,
        this.#weights,
        null,
        target,
        relative,
        flags,
      );
    // Each takes more liberties: across seams and hard edges, and then with what joins what.
    const ways = [
      () => collapse("Prune"),
      () => collapse("Prune", "Permissive"),
      () => MeshoptSimplifier.simplifySloppy(body, positions, 3, null, target, Math.min(relative, 1)),
    ];
    let fewest = body;
    for (const way of ways) {
      if (fewest.length <= 1.5 * target) break;
      const [corners] = way();
      if (corners.length < fewest.length) fewest = corners;
    }
    return fewest;
  }

  #findLeaves(corners: Uint32Array, size: number): number[][] {
    const same = MeshoptSimplifier.generatePositionRemap(this.#positions, 3);
    const parents = same.slice();
    const rootOf = (corner: number) => {
      let at = corner;
      while (parents[at] !== at) at = parents[at] = parents[parents[at] ?? 0] ?? 0;
      return at;
    };
    for (const [at, corner] of corners.entries())
      parents[rootOf(corner)] = rootOf(corners[at - (at % 3)] ?? 0);
    const parts = new Map<number, number[]>();
    for (const corner of corners) {
      const part = parts.get(rootOf(corner));
      if (part) part.push(corner);
      else parts.set(rootOf(corner), [corner]);
    }
    const isLeaf = (part: number[]) => {
      const triangles = part.length / 3;
      if (triangles > LEAF.triangles) return false;
      // A closed solid, such as a plank, has 2n - 4 triangles on n points.
      const isOpen = triangles < 2 * new Set(part.map((corner) => same[corner])).size - 4;
      return isOpen && this.#boundsOf(part).getSize(new Vector3()).length() < LEAF.size * size;
    };
    const rank = (leaf: number[]) => hash(leaf[0] ?? 0, 1);
    return [...parts.values()].filter(isLeaf).sort((one, other) => rank(one) - rank(other));
  }

  #boundsOf(corners: readonly number[]): Box3 {
    return new Box3().setFromPoints(corners.map((it) => new Vector3().fromArray(this.#positions, it * 3)));
  }

  /** With only the vertices that these corners use. */
  #packed(corners: readonly number[], positions: Float32Array): BufferGeometry {
    const used = [...new Set(corners)];
    const numbers = new Map(used.map((corner, at) => [corner, at]));
    const geometry = new BufferGeometry().setIndex(corners.map((corner) => numbers.get(corner) ?? 0));
    for (const [name, { array, itemSize }] of Object.entries(this.#geometry.attributes)) {
      const [source, values] = [
        name === "position" ? positions : array,
        new Float32Array(used.length * itemSize),
      ];
      for (const [at, corner] of used.entries())
        values.set(source.subarray(corner * itemSize, (corner + 1) * itemSize), at * itemSize);
      geometry.setAttribute(name, new BufferAttribute(values, itemSize));
    }
    return geometry;
  }
}
