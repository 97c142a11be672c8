import { type GroundStore, nearestWithin, type Spot } from "@spawnite/client";
import { Vector3 } from "three";
import type { Pixel, Target } from "../state/workspace.ts";
import type { GestureParts } from "./gesture-parts.ts";

/** With no brush to go by, a step is this share of the camera's distance. */
const STEP_PER_DISTANCE = 1 / 60;

/** The keyboard's pointer: a spot on the ground that the arrows move and Enter presses. */
export class KeyCursor {
  /** Undefined until a key calls for it, and again once the mouse moves. */
  spot: Spot | undefined;
  readonly #parts: GestureParts;
  readonly #ground: GroundStore;
  #mouse: Pixel | undefined;

  constructor(parts: GestureParts, ground: GroundStore) {
    this.#parts = parts;
    this.#ground = ground;
  }

  /** The mouse takes over, and the next key starts from where it is. */
  yieldTo(mouse: Pixel | undefined): void {
    if (mouse && this.spot && this.#parts.gesture().drag) return;
    this.#mouse = mouse;
    if (!mouse) return;
    this.spot = undefined;
    this.#blur();
  }

  /** One step, as seen on the screen. The camera follows the cursor out of the view. */
  step(right: number, forward: number): void {
    const { toolbox, camera, gesture } = this.#parts;
    const { grid } = this.#ground;
    const { tool, brush } = toolbox.held;
    const from = this.#point();
    if (!grid) return;
    const under = gesture();
    if (under.drag && under.nudge) {
      under.nudge(right, forward);
      this.spot = under.drag.spot;
      if (!camera.sees(this.#point())) camera.slide(this.#point().sub(from));
      return;
    }
    if (!under.drag) this.#blur();
    const usesBrush = tool?.brush.size === "radius";
    const cells = (usesBrush ? brush.radius / 2 : camera.distance * STEP_PER_DISTANCE) / grid.cell;
    const metres = Math.max(Math.round(cells), 1) * grid.cell;
    const { x, z } = camera.alongGround(right * metres, forward * metres).add(from);
    this.spot = nearestWithin(grid, x, z);
    const to = this.#point();
    if (!camera.sees(to)) camera.slide(to.clone().sub(from));
    gesture().move(to);
  }

  /** Goes to the selection's next handle, or to the one before. */
  visitHandle(by: 1 | -1): void {
    const { camera, handles, transform } = this.#parts;
    const position = handles.focusNext(by)?.position ?? transform.focusNext(by)?.origin;
    if (!position) return;
    this.spot = handles.focused?.spot ?? [position.x, position.z];
    if (!camera.sees(position)) camera.slide(position.clone().sub(camera.target));
  }

  /** Enter went down. Fill takes one press for each corner, Ramp one for each end, and a handle one to drop it. */
  press(alt: boolean): void {
    const { stores, spots, gesture } = this.#parts;
    const hand = stores.hand.getState();
    if (alt) spots.sample(this.#target());
    else if (gesture().drag && !hand.tapAction) gesture().release();
    else if (hand.tool && !hand.tapAction) gesture().press(this.#point());
    else if (!this.#takeHandle()) spots.click(this.#target(), stores.modifiers.getState().shift);
  }

  lift(): void {
    const gesture = this.#parts.gesture();
    if (!this.spot || gesture.takesTwoPresses) return;
    if (gesture.releaseKey) gesture.releaseKey();
    else gesture.release();
  }

  openMenu(): void {
    const { camera, spots } = this.#parts;
    spots.openMenu(camera.pixelOf(this.#point()) ?? camera.middle, this.#target());
  }

  #blur(): void {
    this.#parts.handles.blur();
    this.#parts.transform.blur();
  }

  #takeHandle(): boolean {
    const { camera, handles, transform } = this.#parts;
    const { focused } = transform;
    if (focused) {
      transform.take(focused);
      return true;
    }
    const pixel = camera.pixelOf(this.#point());
    const handle = handles.focused ?? (pixel && handles.handleAt(pixel));
    if (!handle) return false;
    this.spot = handle.spot;
    handles.take(handle);
    return true;
  }

  #target(): Target {
    const point = this.#point();
    const pixel = this.#parts.camera.pixelOf(point);
    return {
      point,
      entity: pixel && this.#parts.pickEntity(pixel),
      shape: pixel && this.#parts.handles.shapeAt(pixel),
    };
  }

  #point(): Vector3 {
    const { camera, pick } = this.#parts;
    if (!this.spot) {
      const start = (this.#mouse && pick(this.#mouse)) ?? pick(camera.middle) ?? camera.target;
      const { grid } = this.#ground;
      this.spot = grid ? nearestWithin(grid, start.x, start.z) : [start.x, start.z];
    }
    const [x, z] = this.spot;
    return new Vector3(x, this.#ground.heightAt(x, z) ?? 0, z);
  }
}
