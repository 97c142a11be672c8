// Loaded only when someone plays, since it brings Rapier.
import { nearestWithin, type Spot } from "@spawnite/client";
import type { Ground } from "@spawnite/ground";
import { deckHeightAt } from "@spawnite/ground/bridges";
import { drawnModels, Figure, FollowCamera, WalkControls } from "@spawnite/runtime";
import { createPhysics, GroundColliders, type Physics, Walker } from "@spawnite/runtime/rapier";
import { PerspectiveCamera } from "three";

export { createPhysics };

const SOLID_WITHIN_METRES = 48;
const LENS = { fov: 55, near: 0.1 };
/** A slow frame is made up in steps of this length, up to a point. */
const STEP_SECONDS = 1 / 30;
const LONGEST_FRAME_SECONDS = 0.5;
/** Beneath the ground at this speed, it has fallen some 15 m and met no cave's floor. */
const LOST_SPEED = 27;

export interface WalkParts {
  physics: Physics;
  ground: Ground;
  canvas: HTMLElement;
  /** The character starts facing the way that this looks. */
  from: PerspectiveCamera;
  spot: Spot;
  isHidden(prop: string): boolean;
}

/** A character on a ground, with the keys that move it and the camera that follows. */
export class Walk {
  readonly lens = new PerspectiveCamera(LENS.fov, 1, LENS.near);
  readonly figure = new Figure();
  readonly #parts: WalkParts;
  readonly #walker: Walker;
  readonly #follow: FollowCamera;
  readonly #controls: WalkControls;
  #colliders: GroundColliders;
  #lastFrame: number | undefined;

  constructor(parts: WalkParts) {
    const { physics, ground, canvas, from } = parts;
    this.#parts = parts;
    this.lens.quaternion.copy(from.quaternion);
    this.#follow = new FollowCamera(this.lens, ground.store);
    this.#walker = new Walker(physics, this.#start);
    this.#walker.facing = this.#follow.yaw + Math.PI;
    this.#colliders = this.#newColliders();
    this.#controls = new WalkControls(canvas, this.#follow);
    ground.grass.characters.push(this.figure.position);
  }

  /** Returns whether the character fell, and was put back. */
  advance(now: number, aspect: number): boolean {
    const seconds = Math.min((now - (this.#lastFrame ?? now)) / 1000, LONGEST_FRAME_SECONDS);
    const [steps, intent] = [Math.max(Math.ceil(seconds / STEP_SECONDS), 1), this.#controls.read()];
    this.#lastFrame = now;
    for (let step = 0; step < steps; step++) {
      this.#colliders.update();
      this.#parts.physics.world.step();
      this.#walker.update(seconds / steps, intent);
    }
    const fell = this.#isLost();
    if (fell) this.#putBack();
    this.figure.follow(this.#walker);
    this.#follow.update(seconds, this.#walker.position);
    Object.assign(this.lens, {
      aspect,
      far: (this.#parts.ground.store.grid?.size ?? 0) * 4 + 200,
    }).updateProjectionMatrix();
    this.lens.updateMatrixWorld();
    return fell;
  }

  dispose(): void {
    const { characters } = this.#parts.ground.grass;
    characters.splice(characters.indexOf(this.figure.position), 1);
    this.figure.removeFromParent();
    for (const part of [this.#controls, this.figure, this.#colliders]) part.dispose();
    this.#parts.physics.world.free();
  }

  #newColliders(): GroundColliders {
    const { physics, ground, isHidden } = this.#parts;
    return new GroundColliders(physics, ground.store, {
      players: [this.#walker.body],
      radius: SOLID_WITHIN_METRES,
      models: drawnModels(ground),
      passable: isHidden,
    });
  }

  /** Its start may be inside a rock, or under a wide cell's triangle. Only new colliders lift it out. */
  #putBack(): void {
    this.#walker.moveTo(this.#start);
    this.#colliders.dispose();
    this.#colliders = this.#newColliders();
  }

  get #start() {
    const [x, z] = this.#parts.spot;
    const { store } = this.#parts.ground;
    return { x, y: deckHeightAt(store, x, z) ?? store.heightAt(x, z) ?? 0, z };
  }

  #isLost(): boolean {
    const { position, velocity } = this.#walker;
    const { store } = this.#parts.ground;
    const surface =
      (store.grid && store.heightAt(...nearestWithin(store.grid, position.x, position.z))) ?? Infinity;
    return velocity.y < -LOST_SPEED && position.y < surface - 1;
  }
}
