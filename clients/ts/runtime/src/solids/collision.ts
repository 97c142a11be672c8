import type { ScatterKind } from "@spawnite/client";
import type { Triangles } from "./chunks.ts";
import { BUILT_IN, FOLIAGE, TRUNK } from "./shapes.ts";

type Collision = NonNullable<ScatterKind["collision"]>;

/** A build of version 0.1 does not say. */
const USUAL: Record<ScatterKind["family"], Collision> = {
  tree: "trunk",
  bush: "none",
  rock: "hull",
  tuft: "none",
};

export const collisionOf = ({ collision, family }: ScatterKind): Collision => collision ?? USUAL[family];

/** The convex pieces of a kind, unless they are its model's. */
export function shapesOfKind(kind: ScatterKind): readonly Triangles[] {
  const collision = collisionOf(kind);
  if (collision === "none") return [];
  if (kind.model) return TRUNK;
  const solid = BUILT_IN.get(kind.name) ?? [];
  if (collision === "trunk") return kind.family === "tree" ? solid : TRUNK;
  return [...solid, ...(FOLIAGE.get(kind.name) ?? [])];
}
