import type { StandingProp } from "@spawnite/client";
import type { Ground } from "@spawnite/ground";
import type { Stores } from "../state/stores.ts";
import type { ToolGesture } from "../toolkit/gesture.ts";
import type { Toolbox } from "../toolkit/toolbox.ts";
import type { Graphics } from "./graphics.ts";

type Ahead = ReadonlyMap<string, StandingProp> | undefined;

/** Tells the renderer what the stores say: how to draw, and what to show ahead of the daemon. */
export class GroundSettings {
  readonly #ground: Ground;
  readonly #stores: Stores;
  readonly #toolbox: Toolbox;
  readonly #graphics: Graphics;
  #hidden: readonly string[] = [];
  #ahead: Ahead;
  /** How often those two have changed. */
  #changes = 0;

  constructor(ground: Ground, stores: Stores, toolbox: Toolbox, graphics: Graphics) {
    this.#ground = ground;
    this.#stores = stores;
    this.#toolbox = toolbox;
    this.#graphics = graphics;
    ground.props.showMarkers = true;
  }

  /** Gives all that it set which shows in the picture. */
  apply(gesture: ToolGesture, ahead: Ahead): object {
    const ground = this.#ground;
    const { paused, contours, slope, grid } = this.#stores.settings.getState();
    const { hidden } = this.#stores.workspace.getState();
    ground.quality = this.#graphics.quality;
    ground.reducedMotion = this.#graphics.reducedMotion;
    ground.clock.paused = paused;
    ground.overlays = { contours, slope, grid };
    if (hidden !== this.#hidden) {
      for (const name of this.#hidden) ground.props.setHidden(name, false);
      for (const name of hidden) ground.props.setHidden(name, true);
      this.#hidden = hidden;
      this.#changes++;
    }
    if (ahead !== this.#ahead) {
      ground.props.preview(ahead);
      this.#ahead = ahead;
      this.#changes++;
    }
    this.#preview(gesture);
    return [ground.quality, ground.reducedMotion, paused, ground.overlays, this.#changes, ground.preview];
  }

  #preview({ drag, rect }: ToolGesture): void {
    const { preview } = this.#ground;
    const { tool, ...state } = this.#toolbox.held;
    const paints = tool?.paints?.(state);
    const { draggedMaterial, draggedSea } = this.#stores.workspace.getState();
    const material = paints && !state.brush.clear ? state.brush.material : undefined;
    preview.held = material;
    preview.material = draggedMaterial;
    preview.sea = draggedSea;
    const fill = rect && material ? { rect, material } : undefined;
    if (JSON.stringify(fill) !== JSON.stringify(preview.fill)) preview.fill = fill;
    if (drag && paints) preview.paintingAt = drag.spot;
    // A stroke's last cells come after the pointer has lifted.
    else if (this.#stores.status.getState().pending === 0) preview.paintingAt = undefined;
  }
}
