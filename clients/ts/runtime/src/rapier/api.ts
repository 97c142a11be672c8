// The part of Rapier that the runtime uses, by shape. Rapier's classes have private members, so those of a game's own
// copy, such as the one that @react-three/rapier pins, are other types to TypeScript than ours.
import type { Rotation, Vector } from "@dimforge/rapier3d-compat";

export interface Shape {
  castShape(
    position: Vector,
    rotation: Rotation,
    velocity: Vector,
    other: Shape,
    otherPosition: Vector,
    otherRotation: Rotation,
    otherVelocity: Vector,
    targetDistance: number,
    longest: number,
    stopAtPenetration: boolean,
  ): { time_of_impact: number } | null;
}

export interface ColliderDesc {
  readonly shape: Shape;
  readonly translation: Vector;
  readonly rotation: Rotation;
  setTranslation(x: number, y: number, z: number): ColliderDesc;
}

export interface Collider {
  readonly handle: number;
  readonly shape: Shape;
  isSensor(): boolean;
  translation(): Vector;
  rotation(): Rotation;
  contactShape(
    shape: Shape,
    position: Vector,
    rotation: Rotation,
    margin: number,
  ): { distance: number } | null;
}

export interface RigidBody {
  isValid(): boolean;
  numColliders(): number;
  collider(index: number): Collider;
  translation(): Vector;
  nextTranslation(): Vector;
  setTranslation(to: Vector, wake: boolean): void;
  setNextKinematicTranslation(to: Vector): void;
}

export interface CharacterController {
  enableAutostep(height: number, width: number, onDynamicBodies: boolean): void;
  enableSnapToGround(distance: number): void;
  setMaxSlopeClimbAngle(radians: number): void;
  setMinSlopeSlideAngle(radians: number): void;
  computeColliderMovement(collider: Collider, movement: Vector, filter?: number): void;
  computedMovement(): Vector;
  computedGrounded(): boolean;
  numComputedCollisions(): number;
  computedCollision(index: number): { normal1: Vector } | null;
}

export interface World<Body extends RigidBody> {
  createRigidBody(desc: object): Body;
  removeRigidBody(body: RigidBody): void;
  createCollider(desc: ColliderDesc, parent?: RigidBody): Collider;
  removeCollider(collider: Collider, wake: boolean): void;
  createCharacterController(gap: number): CharacterController;
  removeCharacterController(controller: CharacterController): void;
  propagateModifiedBodyPositionsToColliders(): void;
  castRayAndGetNormal(
    ray: object,
    longest: number,
    solid: boolean,
    filter?: number,
    groups?: number,
    except?: Collider,
  ): { normal: Vector } | null;
}

export interface Rapier<Body extends RigidBody> {
  /** Never called. It makes a world from another copy a type error. */
  readonly World?: { readonly prototype: World<Body> };
  readonly Ray: new (origin: Vector, direction: Vector) => object;
  readonly RigidBodyDesc: { kinematicPositionBased(): object };
  readonly ColliderDesc: {
    capsule(halfHeight: number, radius: number): ColliderDesc;
    convexHull(points: Float32Array): ColliderDesc | null;
    trimesh(positions: Float32Array, indices: Uint32Array, flags?: number): ColliderDesc;
    heightfield(
      rows: number,
      columns: number,
      heights: Float32Array,
      scale: Vector,
      flags?: number,
    ): ColliderDesc;
  };
}

/** A world and the Rapier that made it, whichever copy that is. `Body` is that copy's `RigidBody`. */
export interface AnyPhysics<Body extends RigidBody = RigidBody> {
  readonly rapier: Rapier<Body>;
  readonly world: World<Body>;
}
