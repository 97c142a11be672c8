import type * as Rapier from "@dimforge/rapier3d-compat";

/** A world of the runtime's own copy of Rapier. */
export interface Physics {
  readonly rapier: Pick<typeof Rapier, "ColliderDesc" | "Ray" | "RigidBodyDesc">;
  readonly world: Rapier.World;
}

/** Shared, since a second load under way would replace the memory that the first one's worlds are in. */
let loading: Promise<void> | undefined;

/** Loads Rapier, and makes a world with the Earth's gravity. Free it with `world.free()`. */
export async function createPhysics(): Promise<Physics & { rapier: typeof Rapier }> {
  const rapier = await import("@dimforge/rapier3d-compat");
  loading ??= rapier.init();
  await loading;
  return { rapier, world: new rapier.World({ x: 0, y: -9.81, z: 0 }) };
}
