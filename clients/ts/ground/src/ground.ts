import { type GameFiles, type GroundChange, type GroundStore, nearestWithin } from "@spawnite/client";
import {
  type Color,
  Group,
  type Object3DEventMap,
  type PerspectiveCamera,
  type Vector3Like,
  type WebGLRenderer,
} from "three";
import { Bridges } from "./bridges/bridges.ts";
import { Fields } from "./fields.ts";
import { ForestField } from "./forest/forest-field.ts";
import { EffectsClock } from "./frame/effects-clock.ts";
import { Frame } from "./frame/frame.ts";
import { Loading } from "./frame/loading.ts";
import type { Part, PartContext } from "./frame/part.ts";
import { LEVELS, type Quality } from "./frame/quality.ts";
import { Grass, type GrassHook } from "./grass/grass.ts";
import { type Drape, HeightField } from "./heights/height-field.ts";
import { Models } from "./models/models.ts";
import { type Overlays, Preview } from "./preview.ts";
import { Props } from "./props/props.ts";
import { Scatter } from "./scatter/scatter.ts";
import { LandLight } from "./sky/land-light.ts";
import { MaskOverlay } from "./surface/mask-overlay.ts";
import { Surface } from "./surface/surface.ts";
import { Surroundings } from "./surroundings/surroundings.ts";
import { Sea } from "./water/sea.ts";
import { Waters } from "./water/waters.ts";

export interface GroundOptions {
  /** Where the game's own textures and models are. */
  files?: GameFiles;
  /** `high` if left out. */
  quality?: Quality;
  /** The device's setting if left out. */
  reducedMotion?: boolean;
  grass?: GrassHook;
}

export interface GroundEvents extends Object3DEventMap {
  /** The picture would differ now, though the store has not changed: a file loaded, or the context is back. */
  redraw: object;
  /** A texture or a model failed, and a placeholder stands for it. */
  problem: { message: string };
}

/** Draws a ground store. Add it to a scene at the origin, and call `update` before each render. */
export class Ground extends Group<GroundEvents> {
  quality: Quality;
  readonly store: GroundStore;
  readonly clock = new EffectsClock();
  readonly preview = new Preview();
  readonly grass: Grass;
  readonly sea: Sea;
  readonly surroundings: Surroundings;
  readonly waters: Waters;
  readonly bridges: Bridges;
  readonly models: Models;
  readonly scatter: Scatter;
  readonly props: Props;
  /** For shaders of your own that lie on the ground. */
  readonly drape: Drape;
  readonly #overlays: Overlays = { contours: false, slope: false, grid: false };
  readonly #frame = new Frame();
  readonly #redraw = () => this.dispatchEvent({ type: "redraw" });
  /** Shows an editor's mask. */
  readonly mask = new MaskOverlay(this.#redraw);
  readonly #loading = new Loading(this.#redraw);
  readonly #fields: Fields;
  readonly #landLight: LandLight;
  readonly #parts: readonly Part[];
  readonly #stopFollowing: () => void;
  #canvas: EventTarget | undefined;
  #eyeDistance: number | undefined;

  constructor(store: GroundStore, { files, quality = "high", reducedMotion, grass }: GroundOptions = {}) {
    super();
    [this.store, this.quality] = [store, quality];
    this.reducedMotion =
      reducedMotion ?? globalThis.matchMedia?.("(prefers-reduced-motion: reduce)").matches ?? false;
    const heights = new HeightField();
    const context: PartContext = {
      store,
      files,
      frame: this.#frame,
      drape: heights,
      waitFor: (loading) => this.#loading.add(loading),
      report: (message) => this.dispatchEvent({ type: "problem", message }),
    };
    this.drape = heights;
    this.#fields = new Fields(context, heights, this.preview);
    this.grass = new Grass(context, this.#fields, this.preview, grass);
    this.#landLight = new LandLight(context);
    this.surroundings = new Surroundings(context, this.#fields);
    this.sea = new Sea(context, this.#fields, this.surroundings);
    this.waters = new Waters(context, this.#fields);
    this.bridges = new Bridges(context);
    this.models = new Models(context);
    this.scatter = new Scatter(context, this.models);
    this.props = new Props(context, this.models);
    this.#parts = [
      new Surface(context, this.#fields, new ForestField(store, this.models), this.#overlays, this.mask),
      this.grass,
      this.surroundings,
      this.sea,
      this.waters,
      this.bridges,
      this.scatter,
      this.props,
    ];
    this.add(...this.#parts.map(({ object }) => object));
    this.#follow({ written: [] });
    this.#stopFollowing = store.on("change", (change) => this.#follow(change));
  }

  /** Holds the wind, waves and animated materials still, and turns the pops off. */
  get reducedMotion(): boolean {
    return this.#frame.reducedMotion;
  }

  set reducedMotion(reduced: boolean) {
    this.#frame.reducedMotion = reduced;
  }

  get overlays(): Overlays {
    return this.#overlays;
  }

  set overlays(overlays: Overlays) {
    Object.assign(this.#overlays, overlays);
  }

  /** The effects clock, held under reduced motion. */
  get ambientSeconds(): number {
    return this.#frame.uniforms.ambientTime.value;
  }

  /** Metres from the last update's eye to the ground under it, or to the map's nearest edge. */
  get eyeDistance(): number {
    this.#eyeDistance ??= this.#measureEyeDistance();
    return this.#eyeDistance;
  }

  /** Uploads what has changed, and fits the detail to the camera. Returns whether a pop is still playing. */
  update(renderer: WebGLRenderer, camera: PerspectiveCamera): boolean {
    if (renderer.domElement !== this.#canvas) this.#watch(renderer.domElement);
    this.#frame.advance(this.clock);
    this.#frame.look(camera, LEVELS[this.quality]);
    if (this.#frame.viewChanged) this.#eyeDistance = undefined;
    this.#landLight.update(renderer);
    let popping = this.#fields.update(renderer);
    for (let at = 0; at < this.#parts.length; at++) popping = this.#parts[at]?.update(renderer) || popping;
    return popping;
  }

  /** Casts the land's own shadow from a `SunLight`, given the way toward it. `Daylight` calls this. */
  shineFrom(towardSun: Vector3Like): void {
    this.#landLight.shineFrom(towardSun);
  }

  /** Veils what is over `start` metres from the eye, by about two thirds in each further `metres`. `Daylight` calls this. */
  setHaze(colour: Color, start: number, metres: number): void {
    const { lowest, highest, sea } = this.store;
    const { haze, hazeColour } = this.#frame.uniforms;
    const floor = Math.max(lowest, sea);
    haze.value.set(start, 1 / metres, floor, Math.max(0.5 * (highest - floor), 40));
    hazeColour.value.copy(colour);
  }

  /** Resolves once every texture and model that the store needs now has loaded or failed. */
  loaded(): Promise<void> {
    this.#fields.follow({ written: [] });
    return this.#loading.done();
  }

  override dispose(): void {
    super.dispose();
    this.#stopFollowing();
    this.#watch(undefined);
    for (const owned of [...this.#parts, this.models, this.mask, this.#fields, this.#landLight])
      owned.dispose();
  }

  #follow(change: GroundChange): void {
    this.#frame.follow(this.store);
    this.#fields.follow(change);
    this.#landLight.follow(change);
    this.#eyeDistance = undefined;
    for (const part of this.#parts) part.follow(change);
    for (const { object } of this.#parts) object.visible = this.store.sheets.length > 0;
  }

  /** Three uploads everything again by itself after a lost context, so all that is needed is a frame. */
  #watch(canvas: EventTarget | undefined): void {
    this.#canvas?.removeEventListener("webglcontextrestored", this.#redraw);
    this.#canvas = canvas;
    canvas?.addEventListener("webglcontextrestored", this.#redraw);
  }

  #measureEyeDistance(): number {
    const [{ eye }, { grid }] = [this.#frame, this.store];
    const [x, z] = grid ? nearestWithin(grid, eye.x, eye.z) : [eye.x, eye.z];
    return Math.hypot(eye.x - x, eye.y - Math.max(this.store.heightAt(x, z) ?? 0, this.store.sea), eye.z - z);
  }
}
