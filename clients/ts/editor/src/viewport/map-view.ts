import {
  type GameFiles,
  type GroundGrid,
  type GroundView,
  type Spot,
  viewsFrom,
  WHOLE_CELLS,
} from "@spawnite/client";
import { Ground, pickGround } from "@spawnite/ground";
import { Vector3 } from "three";
import { Controls } from "../gestures/controls.ts";
import type { Command } from "../gestures/keys.ts";
import { MapCamera, type Pose } from "../gestures/map-camera.ts";
import type { Intents } from "../intents/intents.ts";
import { CursorSharing } from "../session/cursor-sharing.ts";
import type { OpenMap } from "../session/open-map.ts";
import type { Stores } from "../state/stores.ts";
import type { ViewInfo } from "../state/view-info.ts";
import type { Entity, GroundPoint, Pixel } from "../state/workspace.ts";
import type { ToolGesture } from "../toolkit/gesture.ts";
import { stillExists } from "./entity-bounds.ts";
import { Framing } from "./framing.ts";
import { GroundSettings } from "./ground-settings.ts";
import { runCommand } from "./input/commands.ts";
import { bindKeys } from "./input/key-input.ts";
import { type Listen, listener } from "./input/listen.ts";
import { bindPointers } from "./input/pointer-input.ts";
import { markedPicture } from "./marked-picture.ts";
import { namedAt } from "./marks/name-labels.ts";
import { Overlay } from "./marks/overlay.ts";
import { isTakenByPlay, Play } from "./play/play.ts";
import type { Stage, StageContent } from "./stage.ts";
import { Thumbnails } from "./thumbnails.ts";

export interface ViewParts {
  stage: Stage;
  map: OpenMap;
  stores: Stores;
  intents: Intents;
  files: GameFiles;
}

/** One map on the stage: its ground, the camera over it, and the gestures on it. */
export class MapView implements StageContent {
  readonly ground: Ground;
  readonly framing: Framing;
  readonly thumbnails: Thumbnails;
  readonly #parts: ViewParts;
  readonly #camera: MapCamera;
  readonly #controls: Controls;
  readonly #overlay: Overlay;
  readonly #settings: GroundSettings;
  readonly #sharing: CursorSharing;
  readonly #disposed = new AbortController();
  #play: Play | undefined;

  constructor(parts: ViewParts) {
    const { stage, map, stores, intents, files } = parts;
    const { toolbox, courses, spots, features, entities, selection } = intents;
    const store = map.live.ground;
    const camera = new MapCamera((x, z) => Math.max(store.heightAt(x, z) ?? store.sea, store.sea));
    const pick = (pixel: Pixel) => pickGround(this.#controls.aimedGround, camera.rayAt(pixel));
    const pickEntity = (pixel: Pixel) => this.#pickEntity(pixel);
    this.#parts = parts;
    this.#camera = camera;
    this.ground = new Ground(store, { files, quality: stage.graphics.quality });
    this.framing = new Framing(stage, camera, this.ground, stores);
    this.thumbnails = new Thumbnails(this.ground.models);
    this.#controls = new Controls(
      { stores, camera, toolbox, courses, spots, features, entities, selection, pick, pickEntity },
      store,
      {
        drafting: map.drafting,
        groundSettled: () => map.live.groundCaughtUp(),
        waterAt: async ([x = 0, z = 0]) => (await map.query({ x, z })).water,
      },
    );
    this.#overlay = new Overlay(stores, toolbox, this.ground, camera);
    this.#settings = new GroundSettings(this.ground, stores, toolbox, stage.graphics);
    this.#sharing = new CursorSharing(map.live);

    this.#listen();
    this.#askForGround();
    stage.scene.add(this.ground, this.#overlay.object);
    stage.show(this);
  }

  /** The gesture of the tool in hand. */
  get gesture(): ToolGesture {
    return this.#controls.gesture;
  }

  /** Where the camera is, as a saved view has it. */
  get pose(): Pose {
    return this.#camera.pose;
  }

  /** Does what a key does. */
  run(command: Command, alt = false): void {
    const { stage, map, stores, intents } = this.#parts;
    const view = {
      controls: this.#controls,
      camera: this.#camera,
      framing: this.framing,
      canvas: stage.canvas,
    };
    runCommand(command, alt, { stores, intents, drafting: map.drafting, ...view });
    stage.review();
  }

  /** The view as it is, with a point marked. */
  picture({ x, y, z }: GroundPoint): string | undefined {
    const { stage } = this.#parts;
    stage.drawNow();
    return markedPicture(stage.canvas, this.#camera.pixelOf(new Vector3(x, y, z), 0));
  }

  resize(width: number, height: number): void {
    this.#camera.resize(width, height);
  }

  prepare() {
    const { stage } = this.#parts;
    const followingLens = this.#play?.prepare();
    this.#overlay.object.visible = !followingLens;
    if (followingLens) return { camera: followingLens, looks: "playing" };
    const { lens } = this.#camera;
    const { spot, keyCursor, gesture, handles, transform, screenMarks, pointers } = this.#controls;
    const gliding = this.#camera.advance(performance.now());
    const isStill = !gliding && (pointers.doing === "idle" || pointers.doing === "pressed");
    // A large map comes a little at a time, so it can follow a camera that is being dragged.
    const isFlying =
      this.#camera.map.cells > WHOLE_CELLS && (pointers.doing === "grabbing" || pointers.doing === "turning");
    if ((isStill || isFlying) && !this.#play) this.#askForGround();
    const settings = this.#applySettings();
    const popping = this.ground.update(stage.renderer, lens);
    stage.daylight.update(lens, this.ground);
    const pointing = { spot, gesture, byKeyboard: keyCursor.spot !== undefined };
    const selection = { feature: handles.shown, pose: transform.pose, ahead: transform.ahead, screenMarks };
    const overlay = this.#overlay.update(pointing, selection, stage.renderer.getPixelRatio());
    this.#publish(this.#play ? undefined : spot);
    this.#controls.preview();
    if (gliding || popping) stage.redraw();
    return { camera: lens, looks: JSON.stringify([this.#camera.pose, settings, overlay]) };
  }

  dispose(): void {
    this.#disposed.abort();
    this.#play?.dispose();
    this.#parts.stage.scene.remove(this.ground, this.#overlay.object);
    for (const part of [this.#controls, this.#overlay, this.thumbnails, this.ground]) part.dispose();
  }

  #listen(): void {
    const { stage, map, stores, intents } = this.#parts;
    const { canvas } = stage;
    const { signal } = this.#disposed;
    const [controls, framing] = [this.#controls, this.framing];
    const changed = () => {
      this.#followPlay();
      framing.followOutline();
      canvas.style.cursor = this.#play ? "grab" : controls.cursor;
      // Not left to the next frame, since a dab's cells may arrive first.
      this.#applySettings();
      controls.preview();
      stage.review();
    };
    const always = listener(signal, changed);
    const listen: Listen = (target, name, handle, options) =>
      always(target, name, (event) => (this.#play && isTakenByPlay(event)) || handle(event), options);
    bindPointers(listen, canvas, controls, stores.workspace);
    bindKeys(listen, canvas, controls, (command, { altKey }) => this.run(command, altKey));
    const { brush, courses, hand, modifiers, settings, status, workspace } = stores;
    for (const store of [
      brush,
      courses,
      hand,
      modifiers,
      settings,
      status,
      workspace,
      intents.toolbox.settings,
    ]) {
      signal.addEventListener("abort", store.subscribe(changed));
    }
    map.live.ground.on("change", () => this.#followGround());
    this.ground.addEventListener("redraw", () => stage.redraw());
    const showProgress = (share: number) =>
      stores.viewInfo.setState({ groundProgress: (map.live.grid?.cells ?? 0) > WHOLE_CELLS ? share : 1 });
    signal.addEventListener("abort", map.live.on("ground-progress", showProgress));
    stores.viewInfo.setState({ failedFiles: [], groundProgress: 1 });
    this.ground.addEventListener("problem", ({ message }) =>
      stores.viewInfo.setState(({ failedFiles }) => ({
        failedFiles: [...new Set([...failedFiles, message])],
      })),
    );
  }

  #followPlay(): void {
    const { stage, stores, map } = this.#parts;
    const spot = stores.status.getState().ready ? stores.workspace.getState().playingFrom : undefined;
    if (spot === this.#play?.spot) return;
    this.#play?.dispose();
    const parts = { stage, stores, live: map.live, ground: this.ground, editorLens: this.#camera.lens };
    this.#play = spot && new Play(parts, spot);
    this.#controls.gesture.release();
    this.#controls.hover(undefined);
    this.#publish(undefined);
    stage.redraw();
  }

  #followGround(): void {
    const { stage, stores, intents } = this.#parts;
    const { store } = this.ground;
    const { selection } = stores.workspace.getState();
    this.framing.followGrid();
    if (selection?.is === "instance" && !stillExists(selection.instance, store))
      intents.entities.select(undefined);
    stage.redraw();
  }

  #applySettings(): object {
    return this.#settings.apply(this.#controls.gesture, this.#controls.transform.ahead);
  }

  #askForGround(): void {
    const { lens, target } = this.#camera;
    const eye: Spot = [lens.position.x, lens.position.z];
    // Until the first ground comes, the camera is nowhere.
    const height = this.ground.store.grid ? this.#camera.altitude : Infinity;
    const choose = (grid: GroundGrid) => nearestFirst(viewsFrom(grid, eye, [target.x, target.z], { height }));
    this.#parts.map.live.followGround(choose, { gradually: true });
  }

  /** Tells the status bar, the minimap and the other people where the user points. */
  #publish(spot: Spot | undefined): void {
    const { viewInfo } = this.#parts.stores;
    const { tool, footprint } = this.#parts.intents.toolbox.held;
    const y = spot && this.ground.store.heightAt(...spot);
    const pointer = spot && y !== undefined ? { x: spot[0], y, z: spot[1] } : undefined;
    if (JSON.stringify(pointer) !== JSON.stringify(viewInfo.getState().pointer))
      viewInfo.setState({ pointer });
    const { lens, target, heading } = this.#camera;
    const eye: ViewInfo["eye"] = {
      spot: [lens.position.x, lens.position.z],
      target: [target.x, target.z],
      heading,
    };
    if (JSON.stringify(eye) !== JSON.stringify(viewInfo.getState().eye)) viewInfo.setState({ eye });
    this.#sharing.share({ at: pointer && spot, tool: tool?.name, radius: tool && footprint.radius });
  }

  #pickEntity(pixel: Pixel): Entity | undefined {
    const named = namedAt(this.#parts.stores.viewInfo.getState().labels, pixel);
    if (named) return named;
    const ray = this.#camera.rayAt(pixel);
    const toSurface = pickGround(this.ground.store, ray)?.distanceTo(ray.origin) ?? Infinity;
    const bridge = this.ground.bridges.pick(ray);
    const toGround = Math.min(toSurface, bridge?.distance ?? Infinity);
    const [prop, plant] = [this.ground.props.pick(ray), this.ground.scatter.pick(ray)];
    // A tuft is too slight to stand in the way of a prop.
    const toPlant = plant && plant.instance.kind.family !== "tuft" ? plant.distance : Infinity;
    if (prop && prop.distance <= Math.min(toGround, toPlant))
      return prop.line ? { is: "feature", name: prop.line } : { is: "prop", name: prop.name };
    if (plant && plant.distance <= toGround) return { is: "instance", instance: plant.instance };
    return bridge && bridge.distance <= toSurface ? { is: "feature", name: bridge.name } : undefined;
  }
}

/** After the overview comes the ground in hand, so that work can start while the distance sharpens. */
function nearestFirst(views: GroundView[]): GroundView[] {
  const rank = ({ rect, level }: GroundView) => (rect ? level : -1);
  return [...views].sort((one, other) => rank(one) - rank(other));
}
