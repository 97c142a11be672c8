export type { Triangles } from "../solids/chunks.ts";
export { modelTriangles } from "../solids/model-triangles.ts";
export { type ModelShapes, modelBounds } from "../solids/solids.ts";
export type { AnyPhysics } from "./api.ts";
export { type ColliderOptions, GroundColliders, type Owner } from "./colliders.ts";
export { createPhysics, type Physics } from "./physics.ts";
export { Walker, type WalkerOptions, type WalkIntent } from "./walker.ts";
