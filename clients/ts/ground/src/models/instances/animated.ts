import { AnimationMixer, Group, type IUniform, Mesh, SkinnedMesh } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { Idle } from "../model.ts";
import type { CopyBatch, ModelInstance } from "./instance.ts";

interface Playing {
  readonly copy: ModelInstance;
  readonly idle: Idle;
  readonly object: Group;
  readonly mixer: AnimationMixer;
  /** Seconds, so that neighbours are not in step. */
  readonly offset: number;
}

/** The copies that play their model's idle animation, each an object of its own. */
export class AnimatedCopies implements CopyBatch {
  readonly object = new Group();
  readonly #playing: Playing[] = [];

  add(copy: ModelInstance): void {
    const idle = copy.model.look?.idle;
    if (!idle) return;
    const [scene, object] = [clone(idle.scene), new Group()];
    scene.traverse((part) => {
      // Its bounds are those of one pose, and it has been found to be in sight already.
      if (part instanceof Mesh)
        Object.assign(part, { castShadow: true, receiveShadow: true, frustumCulled: false });
    });
    object.matrixAutoUpdate = false;
    this.object.add(object.add(scene));
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(idle.clip).play();
    copy.batch = this;
    copy.slot = this.#playing.push({ copy, idle, object, mixer, offset: copy.seed * idle.clip.duration }) - 1;
    this.write(copy);
  }

  remove(copy: ModelInstance): void {
    const [gone, last] = [this.#playing[copy.slot], this.#playing.pop()];
    copy.batch = undefined;
    gone?.object
      .removeFromParent()
      .traverse((part) => part instanceof SkinnedMesh && part.skeleton.dispose());
    if (!last || last === gone) return;
    last.copy.slot = copy.slot;
    this.#playing[copy.slot] = last;
  }

  write(copy: ModelInstance): void {
    const object = this.#playing[copy.slot]?.object;
    if (!object) return;
    copy.matrix(object.matrix);
    object.matrixWorldNeedsUpdate = true;
  }

  /** Whether a copy plays what its model's file no longer has. */
  isOutdated(copy: ModelInstance): boolean {
    return copy.batch === this && this.#playing[copy.slot]?.idle !== copy.model.look?.idle;
  }

  pose(seconds: IUniform<number>): void {
    for (let at = 0; at < this.#playing.length; at++) {
      const playing = this.#playing[at];
      playing?.mixer.setTime(seconds.value + playing.offset);
    }
  }

  dispose(): void {
    for (const { copy } of [...this.#playing]) this.remove(copy);
  }
}
