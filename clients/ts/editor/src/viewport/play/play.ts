import { type LiveMap, type Spot, viewsFrom } from "@spawnite/client";
import type { Ground } from "@spawnite/ground";
import type { PerspectiveCamera } from "three";
import { commandOf } from "../../gestures/keys.ts";
import { messageOf } from "../../session/replies.ts";
import type { Stores } from "../../state/stores.ts";
import { isWithin, POPUPS } from "../input/listen.ts";
import type { Stage } from "../stage.ts";
import type { Walk } from "./walk.ts";

export interface PlayParts {
  stage: Stage;
  stores: Stores;
  live: LiveMap;
  ground: Ground;
  /** The editor's own, which playing leaves as it is. */
  editorLens: PerspectiveCamera;
}

/** What begins or steers a gesture is the character's. Saving stays, or the browser would save the page. */
export function isTakenByPlay(event: Event): boolean {
  if (event instanceof KeyboardEvent) return event.type === "keydown" && commandOf(event)?.do !== "save";
  return ["pointerdown", "pointermove", "wheel"].includes(event.type);
}

/** One go of Play from here, from loading what it needs until it is disposed. */
export class Play {
  readonly spot: Spot;
  readonly #parts: PlayParts;
  readonly #ended = new AbortController();
  #walk: Walk | undefined;

  constructor(parts: PlayParts, spot: Spot) {
    this.#parts = parts;
    this.spot = spot;
    const stopOnEscape = ({ key, target }: KeyboardEvent) =>
      key === "Escape" && !isWithin(target, POPUPS) && this.#stop();
    addEventListener("keydown", stopOnEscape, { signal: this.#ended.signal });
    this.#begin().catch((error) => this.#stop(`Playing could not start: ${messageOf(error)}`));
  }

  /** Moves everything on by a frame, and gives the camera. Undefined until it has loaded. */
  prepare(): PerspectiveCamera | undefined {
    const { stage, stores, ground, editorLens } = this.#parts;
    if (!this.#walk) return undefined;
    const { lens, figure } = this.#walk;
    const fell = this.#walk.advance(performance.now(), editorLens.aspect);
    if (fell) stores.notify("You fell, so you are back where you began.");
    const { x, y, z } = figure.position;
    this.#askForGround([x, z]);
    ground.update(stage.renderer, lens);
    stage.daylight.update(lens, ground);
    stores.viewInfo.setState({ pointer: { x, y, z } });
    stage.redraw();
    return lens;
  }

  dispose(): void {
    this.#ended.abort();
    this.#walk?.dispose();
    this.#parts.ground.props.showMarkers = true;
  }

  async #begin(): Promise<void> {
    const { stage, stores, live, ground, editorLens } = this.#parts;
    this.#askForGround(this.spot);
    const [{ Walk, createPhysics }] = await Promise.all([import("./walk.ts"), live.groundSettled()]);
    const cell = ground.store.cellAt(...this.spot);
    if (!cell || cell.hole) return this.#stop(`There is no ground to stand on at ${this.spot.join(", ")}.`);
    const physics = await createPhysics();
    if (this.#ended.signal.aborted) return physics.world.free();
    const isHidden = (prop: string) => stores.workspace.getState().hidden.includes(prop);
    this.#walk = new Walk({
      physics,
      ground,
      canvas: stage.canvas,
      from: editorLens,
      spot: this.spot,
      isHidden,
    });
    ground.props.showMarkers = false;
    stage.scene.add(this.#walk.figure);
    stage.canvas.focus();
    stage.redraw();
  }

  #askForGround(spot: Spot): void {
    this.#parts.live.followGround((grid) => viewsFrom(grid, spot), { gradually: true });
  }

  #stop(why?: string): void {
    if (this.#ended.signal.aborted) return;
    this.#parts.stores.workspace.setState({ playingFrom: undefined });
    if (why) this.#parts.stores.notify(why);
  }
}
