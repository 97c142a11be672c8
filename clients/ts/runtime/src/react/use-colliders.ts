import { useFrame } from "@react-three/fiber";
import { useEffect, useState } from "react";
import type { GameMap } from "../map/game-map.ts";
import type { AnyPhysics, RigidBody } from "../rapier/api.ts";
import { type ColliderOptions, GroundColliders } from "../rapier/colliders.ts";

/** Before the frames of components that give no priority, one of which steps the world. */
const EARLY = -1;

/** Keeps a world supplied with a map's colliders. It is undefined at the first render. Keep each function among the options the same. */
export function useGroundColliders<Body extends RigidBody>(
  { rapier, world }: AnyPhysics<Body>,
  map: GameMap,
  { players = [], onBury, radius, models, passable }: ColliderOptions<Body> = {},
): GroundColliders<Body> | undefined {
  const [colliders, setColliders] = useState<GroundColliders<Body>>();
  useEffect(() => {
    const made = new GroundColliders<Body>({ rapier, world }, map.store, {
      onBury,
      radius,
      models,
      passable,
    });
    setColliders(made);
    return () => made.dispose();
  }, [rapier, world, map, onBury, radius, models, passable]);
  useEffect(() => {
    const bodies = [...players];
    for (const body of bodies) colliders?.players.add(body);
    return () => {
      for (const body of bodies) colliders?.players.delete(body);
    };
  }, [colliders, players]);
  useFrame(() => colliders?.update(), EARLY);
  return colliders;
}
