// One of the renderer's built-in models as a file, and its entry in the index.
import { type BufferGeometry, MeshStandardMaterial } from "three";
import { type Appearance, Model, type Piece } from "../../ground/src/models/model.ts";
import type { Triangles } from "../../runtime/src/solids/chunks.ts";
import { GlbWriter } from "./glb.ts";

/** A corner's values, by glTF attribute. */
type Corner = Record<string, number[]>;

/** These are in metres or are directions. All others are shares of 0 to 1, in 16 bits. */
const FLOATS = ["POSITION", "NORMAL", "TEXCOORD_2", "TEXCOORD_3"];

/** Rounded, so that the last digit of a sine cannot change a file. */
const rounded = (value: number) => Math.round(value * 1e4) / 1e4 + 0;

export function modelFile(
  name: string,
  look: Appearance,
  hulls: { readonly solid: readonly Triangles[]; readonly foliage: readonly Triangles[] },
) {
  const [writer, meshes] = [new GlbWriter(), new Map<BufferGeometry, number>()];
  const [finest] = look.tiers[0]?.pieces ?? [];
  if (!finest) throw new Error(`${name} has no mesh`);

  // The plain mesh is the parts of the finest that a copy of seed 0 has, so the two share their vertices.
  const corners = cornersOf(finest);
  const { attributes, indices } = weld(writer, corners);
  const plain = Object.entries(attributes).filter(([attribute]) => !attribute.startsWith("TEXCOORD"));
  const ofSeedZero = indices.filter((_, at) => !corners[at]?.TEXCOORD_1?.[0]);
  writer.mesh(name, Object.fromEntries(plain), ofSeedZero);
  const varies = finest.geometry.hasAttribute("clump");
  meshes.set(finest.geometry, varies ? writer.mesh(`${name}_level0`, attributes, indices) : 0);

  const levels = look.tiers.flatMap(({ pieces, until, castsShadow }, level) =>
    pieces.map((piece) => {
      if (!meshes.has(piece.geometry)) {
        const { attributes, indices } = weld(writer, cornersOf(piece));
        meshes.set(piece.geometry, writer.mesh(`${name}_level${level}`, attributes, indices));
      }
      return { mesh: meshes.get(piece.geometry), until: until < Infinity ? until : null, castsShadow };
    }),
  );
  const { min, max } = new Model(look).bounds;
  const entry = {
    file: `models/${name}.glb`,
    bounds: { min: min.toArray().map(rounded), max: max.toArray().map(rounded) },
    varies,
    stretch: look.stretch ?? 0,
    levels,
    solid: hulls.solid.map((hull) => hullMesh(writer, `${name}_solid`, hull)),
    foliage: hulls.foliage.map((hull) => hullMesh(writer, `${name}_foliage`, hull)),
  };
  return { entry, bytes: writer.finish(name, materialOf(finest)) };
}

/** A file of one convex piece. */
export function hullFile(name: string, hull: Triangles): Buffer {
  const writer = new GlbWriter();
  hullMesh(writer, name, hull);
  return writer.finish(name, { name });
}

function hullMesh(writer: GlbWriter, name: string, { positions, indices }: Triangles): number {
  const POSITION = writer.attribute("POSITION", { size: 3, values: positions.map(rounded) });
  return writer.mesh(name, { POSITION }, [...indices]);
}

/** Its colour is in the vertices. */
function materialOf({ material }: Piece): object {
  const standard = material instanceof MeshStandardMaterial ? material : undefined;
  return {
    name: "built-in",
    pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: standard?.roughness ?? 1 },
    ...(standard?.emissive.getHex() && { emissiveFactor: standard.emissive.toArray().map(rounded) }),
  };
}

/** Three for each triangle. What vary.glsl reads goes in texture coordinates, since importers keep those. */
function cornersOf({ geometry, material, casting = Infinity }: Piece): Corner[] {
  const { attributes } = geometry.index ? geometry.toNonIndexed() : geometry;
  const paint = material instanceof MeshStandardMaterial ? material.color.toArray() : [1, 1, 1];
  return Array.from({ length: attributes.position?.count ?? 0 }, (_, at) => {
    const [position = [], normal = [], color = paint, rare, clump, habit] = [
      attributes.position,
      attributes.normal,
      attributes.color,
      attributes.rareColor,
      attributes.clump,
      attributes.habit,
    ].map((it) => it && Array.from({ length: it.itemSize }, (_, part) => it.getComponent(at, part)));
    const length = Math.hypot(...normal);
    const NORMAL = length > 0 ? normal.map((part) => part / length) : [0, 1, 0];
    const corner: Corner = { POSITION: position, NORMAL, COLOR_0: [...color, 1] };
    if (!rare || !clump || !habit) return corner;
    const extra = [...habit, ...clump, ...rare, at < casting ? 1 : 0];
    for (let set = 0; set < extra.length / 2; set++)
      corner[`TEXCOORD_${set}`] = extra.slice(set * 2, set * 2 + 2);
    return corner;
  });
}

/** Writes each distinct corner once. */
function weld(writer: GlbWriter, corners: readonly Corner[]) {
  const [numbers, vertices] = [new Map<string, number>(), [] as Corner[]];
  const indices = corners.map((corner) => {
    const key = Object.values(corner).flat().map(rounded).join();
    const number = numbers.get(key) ?? vertices.push(corner) - 1;
    numbers.set(key, number);
    return number;
  });
  const accessors = Object.entries(corners[0] ?? {}).map(([name, { length }]) => {
    const all = vertices.flatMap((vertex) => vertex[name] ?? []).map(rounded);
    if (!FLOATS.includes(name) && all.some((value) => value < 0 || value > 1))
      throw new Error(`${name} has a value outside 0 to 1: add it to FLOATS`);
    const values = FLOATS.includes(name)
      ? Float32Array.from(all)
      : Uint16Array.from(all, (share) => Math.round(share * 0xffff));
    return [name, writer.attribute(name, { size: length as 2 | 3 | 4, values })] as const;
  });
  return { attributes: Object.fromEntries(accessors), indices };
}
