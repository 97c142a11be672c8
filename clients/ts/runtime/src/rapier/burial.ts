import type { Collider, RigidBody } from "./api.ts";
import type { Piece } from "./pieces.ts";

/** How far from its origin a body's colliders are taken to reach. */
const BODY_REACH = 8;
/** A body at rest may be this far into what it rests on. */
const SLACK = 0.03;
const [DOWN, STILL] = [
  { x: 0, y: -1, z: 0 },
  { x: 0, y: 0, z: 0 },
];

function collidersNear(body: RigidBody, { centre, reach }: Piece): Collider[] {
  const { x, z } = body.translation();
  if (Math.max(Math.abs(x - centre.x), Math.abs(z - centre.z)) > reach + BODY_REACH) return [];
  const colliders = Array.from({ length: body.numColliders() }, (_, index) => body.collider(index));
  return colliders.filter((collider) => !collider.isSensor());
}

/** How far a body must rise to rest on top of a piece, or 0 if it is not under its top. */
export function depthUnder(body: RigidBody, piece: Piece): number {
  const { shape, translation, rotation } = piece.desc;
  const depths = collidersNear(body, piece).map((collider) => {
    const { x, y, z } = collider.translation();
    const drop = piece.top + BODY_REACH - y;
    if (drop <= 0) return 0;
    const [from, turn] = [{ x, y: y + drop, z }, collider.rotation()];
    const hit = collider.shape.castShape(
      from,
      turn,
      DOWN,
      shape,
      translation,
      rotation,
      STILL,
      0,
      drop,
      true,
    );
    return hit ? drop - hit.time_of_impact : 0;
  });
  const deepest = Math.max(0, ...depths);
  return deepest > SLACK ? deepest : 0;
}

/** The same, for a piece that a body may well stand under: 0 unless it is inside it. */
export function depthIn(body: RigidBody, piece: Piece): number {
  const { shape, translation, rotation } = piece.desc;
  const inside = collidersNear(body, piece).some((collider) => {
    const contact = collider.contactShape(shape, translation, rotation, 0);
    return contact !== null && contact.distance < -SLACK;
  });
  return inside ? depthUnder(body, piece) : 0;
}

export function lift(body: RigidBody, metres: number): void {
  const { x, y, z } = body.translation();
  body.setTranslation({ x, y: y + metres + SLACK, z }, true);
}
