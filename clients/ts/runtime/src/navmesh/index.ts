export type { Triangles } from "../solids/chunks.ts";
export { modelTriangles } from "../solids/model-triangles.ts";
export { type ModelShapes, modelBounds } from "../solids/solids.ts";
export { createNavMesh, type GroundNavMesh, type NavMeshOptions, type Player } from "./ground-navmesh.ts";
