import type { RigidBody as OwnRigidBody, Vector } from "@dimforge/rapier3d-compat";
import type { AnyPhysics, CharacterController, Collider, RigidBody } from "./api.ts";

/** What a player asks of a walker. */
export interface WalkIntent {
  /** The way to go, east and south. A length of 1 or more is full speed. */
  readonly x: number;
  readonly z: number;
  readonly run?: boolean;
  readonly jump?: boolean;
}

/** In metres, seconds and degrees. */
const DEFAULTS = {
  height: 1.7,
  radius: 0.35,
  walkSpeed: 4.5,
  runSpeed: 9,
  jumpHeight: 1.3,
  gravity: 24,
  stepHeight: 0.45,
  steepest: 50,
};

export type WalkerOptions = Partial<typeof DEFAULTS>;

/** The gap that it keeps from all else. */
const SKIN = 0.02;
const FASTEST_FALL = 55;
/** One that should be falling this fast, and is not, stands between two cliffs. */
const WEDGED_SPEED = 4;
/** A jump still works this long after the ground was left. */
const LATE_JUMP_SECONDS = 0.12;
/** How quickly its speed meets the one asked for, each second. */
const [GRIP, AIR_GRIP] = [14, 4];
const LONGEST_STEP_SECONDS = 0.1;
/** Rapier's QueryFilterFlags.EXCLUDE_SENSORS. */
const NO_SENSORS = 8;

/** A character that walks, jumps, climbs steps and slides off steep slopes. Its body's origin is at its feet. */
export class Walker<Body extends RigidBody = OwnRigidBody> {
  readonly body: Body;
  readonly settings: typeof DEFAULTS;
  /** In metres a second. */
  readonly velocity = { x: 0, y: 0, z: 0 };
  /** Whether it stands on something flat enough to jump from. */
  grounded = false;
  /** The way that it last went, in radians about the upright. 0 is south, as for a glTF model. */
  facing = 0;
  readonly #physics: AnyPhysics;
  readonly #collider: Collider;
  readonly #controller: CharacterController;
  #airborneSeconds = Infinity;

  constructor(physics: AnyPhysics<Body>, feet: Vector, options: WalkerOptions = {}) {
    const { rapier, world } = physics;
    this.#physics = physics;
    this.settings = { ...DEFAULTS, ...options };
    const { height, radius, stepHeight, steepest } = this.settings;
    const capsule = rapier.ColliderDesc.capsule(height / 2 - radius, radius);
    this.body = world.createRigidBody(rapier.RigidBodyDesc.kinematicPositionBased());
    this.#collider = world.createCollider(capsule.setTranslation(0, height / 2 + SKIN, 0), this.body);
    this.#controller = world.createCharacterController(SKIN);
    this.#controller.enableAutostep(stepHeight, 0.1, false);
    this.#controller.enableSnapToGround(stepHeight);
    this.#controller.setMaxSlopeClimbAngle((steepest * Math.PI) / 180);
    this.#controller.setMinSlopeSlideAngle((steepest * Math.PI) / 180);
    this.moveTo(feet);
  }

  /** Where its feet are. */
  get position(): Vector {
    return this.body.nextTranslation();
  }

  /** Puts it somewhere else at once, at rest. */
  moveTo({ x, y, z }: Vector): void {
    this.body.setTranslation({ x, y, z }, true);
    this.#physics.world.propagateModifiedBodyPositionsToColliders();
    Object.assign(this.velocity, { x: 0, y: 0, z: 0 });
  }

  /** Call it after each step of the world, since only a step makes new colliders felt. */
  update(elapsed: number, intent: WalkIntent): void {
    const seconds = Math.min(elapsed, LONGEST_STEP_SECONDS);
    if (!(seconds > 0)) return;
    const { velocity, settings } = this;
    this.#steer(seconds, intent);
    if (intent.jump && this.#airborneSeconds < LATE_JUMP_SECONDS) {
      velocity.y = Math.sqrt(2 * settings.gravity * settings.jumpHeight);
      this.#airborneSeconds = Infinity;
    }
    const before = velocity.y;
    velocity.y = Math.max(before - settings.gravity * seconds, -FASTEST_FALL);
    const asked = {
      x: velocity.x * seconds,
      y: ((before + velocity.y) / 2) * seconds,
      z: velocity.z * seconds,
    };
    // Pressed into level ground, Rapier's controller now and then sticks. It is snapped down instead.
    if (this.grounded && asked.y < 0) asked.y = -SKIN / 100;
    const [from, moved] = [this.body.translation(), this.#move(asked)];
    this.body.setNextKinematicTranslation({ x: from.x + moved.x, y: from.y + moved.y, z: from.z + moved.z });
    this.#land(seconds, asked, moved);
  }

  dispose(): void {
    this.#physics.world.removeCharacterController(this.#controller);
    this.#physics.world.removeRigidBody(this.body);
  }

  #steer(seconds: number, { x, z, run }: WalkIntent): void {
    const { velocity, settings } = this;
    const speed = (run ? settings.runSpeed : settings.walkSpeed) / Math.max(Math.hypot(x, z), 1);
    const share = 1 - Math.exp(-(this.grounded ? GRIP : AIR_GRIP) * seconds);
    velocity.x += (x * speed - velocity.x) * share;
    velocity.z += (z * speed - velocity.z) * share;
    if (x !== 0 || z !== 0) this.facing = Math.atan2(velocity.x, velocity.z);
  }

  /** In the air, Rapier turns a push against a cliff into a climb. So that push is taken out of `asked`. */
  #move(asked: Vector): Vector {
    const controller = this.#controller;
    controller.computeColliderMovement(this.#collider, asked, NO_SENSORS);
    const cliff = this.#normals().find(({ y }) => y > 0.05 && y < this.#flatEnough);
    const into = cliff ? (asked.x * cliff.x + asked.z * cliff.z) / (1 - cliff.y ** 2) : 0;
    if (cliff && into < 0 && !this.grounded) {
      Object.assign(asked, { x: asked.x - into * cliff.x, z: asked.z - into * cliff.z });
      controller.computeColliderMovement(this.#collider, asked, NO_SENSORS);
    }
    return controller.computedMovement();
  }

  #land(seconds: number, asked: Vector, moved: Vector): void {
    const ups = this.#normals().map(({ y }) => y);
    const wedged = this.velocity.y < -WEDGED_SPEED && moved.y > asked.y * 0.02;
    // Rapier counts a cliff's face as ground, up which a walker could hop.
    const standing = () => wedged || ups.some((up) => up >= this.#flatEnough) || this.#isOverFloor();
    this.grounded = asked.y <= 0 && this.#controller.computedGrounded() && standing();
    this.#airborneSeconds = this.grounded ? 0 : this.#airborneSeconds + seconds;
    if (this.grounded || (asked.y > 0 && ups.some((up) => up < -0.5))) this.velocity.y = 0;
  }

  #isOverFloor(): boolean {
    const { rapier, world } = this.#physics;
    const { radius, stepHeight } = this.settings;
    const { x, y, z } = this.position;
    const ray = new rapier.Ray({ x, y: y + radius, z }, { x: 0, y: -1, z: 0 });
    const hit = world.castRayAndGetNormal(
      ray,
      radius + stepHeight,
      true,
      NO_SENSORS,
      undefined,
      this.#collider,
    );
    return hit !== null && Math.abs(hit.normal.y) >= this.#flatEnough;
  }

  /** Of all that the last move ran into. */
  #normals(): Vector[] {
    const hits = Array.from({ length: this.#controller.numComputedCollisions() }, (_, index) =>
      this.#controller.computedCollision(index),
    );
    return hits.flatMap((hit) => hit?.normal1 ?? []);
  }

  /** The least that the normal of walkable ground points up. */
  get #flatEnough(): number {
    return Math.cos((this.settings.steepest * Math.PI) / 180);
  }
}
