import type { HeightFieldFlags, TriMeshFlags } from "@dimforge/rapier3d-compat";
import { type Surface, trianglesOf } from "../solids/chunks.ts";
import { cornersOf, reachOf, type Solid } from "../solids/solids.ts";
import type { AnyPhysics, ColliderDesc } from "./api.ts";

/** A collider that is not yet in the world. */
export interface Piece {
  readonly desc: ColliderDesc;
  /** All of it is within `reach` of `centre`, along each axis of the ground. */
  readonly centre: { readonly x: number; readonly z: number };
  readonly reach: number;
  /** None of it is higher. */
  readonly top: number;
}

// Rapier's FIX_INTERNAL_EDGES, so that nothing trips on the edge between two triangles.
const SMOOTH_FIELD: HeightFieldFlags = 1;
const SMOOTH_MESH: TriMeshFlags = 144;

/** Undefined for ground that is all hole. */
export function groundPiece({ rapier }: AnyPhysics, surface: Surface): Piece | undefined {
  const { west, north, cell, width, height, heights, holes } = surface;
  const centre = { x: west + (width * cell) / 2, z: north + (height * cell) / 2 };
  const bounds = { centre, reach: (Math.max(width, height) * cell) / 2, top: Math.max(...heights) };
  if (holes) {
    const { positions, indices } = trianglesOf(surface);
    if (indices.length === 0) return undefined;
    return { ...bounds, desc: rapier.ColliderDesc.trimesh(positions, indices, SMOOTH_MESH) };
  }
  // A heightfield is far lighter than a mesh, and Rapier cuts its cells along the same diagonal.
  const rows = height + 1;
  const byColumn = heights.map((_, at) => heights[(at % rows) * (width + 1) + Math.floor(at / rows)] ?? 0);
  const scale = { x: width * cell, y: 1, z: height * cell };
  const desc = rapier.ColliderDesc.heightfield(height, width, byColumn, scale, SMOOTH_FIELD);
  return { ...bounds, desc: desc.setTranslation(centre.x, 0, centre.z) };
}

export function solidPiece({ rapier }: AnyPhysics, solid: Solid): Piece {
  const { x, y, z } = solid.placement;
  const corners = cornersOf(solid, solid.placement);
  const hull = solid.convex && hasVolume(corners) && rapier.ColliderDesc.convexHull(corners);
  const desc = hull || rapier.ColliderDesc.trimesh(corners, solid.shape.indices);
  const reach = reachOf(solid);
  return { desc: desc.setTranslation(x, y, z), centre: { x, z }, reach, top: y + reach };
}

/** Rapier can make no hull of a flat model. */
function hasVolume(corners: Float32Array): boolean {
  return [0, 1, 2].every((axis) =>
    corners.some((value, at) => at % 3 === axis && Math.abs(value - (corners[axis] ?? 0)) > 1e-3),
  );
}
