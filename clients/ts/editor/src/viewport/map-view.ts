import { type GroundGrid, type Spot, viewsAround } from "@spawnite/client";
import { Ground, pickGround } from "@spawnite/ground";
import type { PerspectiveCamera, Vector3 } from "three";
import { BrushGesture } from "../gestures/brush-gesture.ts";
import { MapCamera, type Pixel } from "../gestures/map-camera.ts";
import { PointerGestures } from "../gestures/pointer-gestures.ts";
import type { OpenMap } from "../session/open-map.ts";
import { actionOf, type BrushStore } from "../state/brush.ts";
import type { StatusStore } from "../state/status.ts";
import { BrushCursor } from "./brush-cursor.ts";
import { bindInput } from "./input.ts";
import { LevelPlane } from "./level-plane.ts";
import type { Stage, Subject } from "./stage.ts";

export interface ViewParts {
  stage: Stage;
  map: OpenMap;
  brush: BrushStore;
  status: StatusStore;
}

/** One map on the stage: its ground, the camera over it, and the brush on it. */
export class MapView implements Subject {
  readonly #parts: ViewParts;
  readonly #ground: Ground;
  readonly #camera: MapCamera;
  readonly #cursor: BrushCursor;
  readonly #levelPlane = new LevelPlane();
  readonly #painter: BrushGesture;
  readonly #gestures: PointerGestures;
  readonly #disposed = new AbortController();
  #hover: Pixel | undefined;
  #framed: GroundGrid | undefined;

  constructor(parts: ViewParts) {
    const { stage, map, brush } = parts;
    const store = map.live.ground;
    this.#parts = parts;
    this.#ground = new Ground(store);
    this.#cursor = new BrushCursor(this.#ground.drape);
    this.#camera = new MapCamera((x, z) => Math.max(store.heightAt(x, z) ?? store.sea, store.sea));
    this.#painter = new BrushGesture(brush, map);
    const targets = { brush, painter: this.#painter, camera: this.#camera };
    this.#gestures = new PointerGestures({ ...targets, pick: (pixel) => this.#pick(pixel) });

    const { signal } = this.#disposed;
    const frameMap = () => this.frameMap();
    const changed = (hover: Pixel | undefined, spaceHeld: boolean) => this.#followInput(hover, spaceHeld);
    const reverse = map.reverse.bind(map);
    bindInput(stage.canvas, { ...targets, gestures: this.#gestures, frameMap, reverse, changed }, signal);
    signal.onabort = brush.subscribe(() => stage.redraw());
    store.on("change", () => (store.grid?.size === this.#framed?.size ? stage.redraw() : frameMap()));

    this.#askForGround();
    stage.scene.add(this.#ground.add(this.#cursor.mesh, this.#levelPlane.mesh));
    stage.show(this);
  }

  frameMap(): void {
    const { grid, lowest, highest, sea } = this.#parts.map.live.ground;
    this.#framed = grid;
    if (grid) this.#camera.frame(grid.size, Math.max((lowest * 2 + highest) / 3, sea));
    this.#parts.stage.redraw();
  }

  resize(width: number, height: number): void {
    this.#camera.resize(width, height);
  }

  prepare(): PerspectiveCamera {
    const { stage, map, status } = this.#parts;
    const { lens, distance } = this.#camera;
    const { drag } = this.#painter;
    const brush = this.#parts.brush.getState();
    const moving = this.#gestures.doing !== "idle" && !drag;
    const pointer = drag
      ? this.#pointAt(drag.spot)
      : this.#hover && !moving
        ? this.#pick(this.#hover)
        : undefined;
    status.setState({ pointer });

    const spot: Spot | undefined = drag?.spot ?? (pointer && [pointer.x, pointer.z]);
    this.#cursor.show(spot, actionOf(brush), brush.radius, stage.renderer.getPixelRatio());
    const level = drag?.level ?? brush.level ?? pointer?.y;
    this.#levelPlane.show(actionOf(brush) === "flatten" ? level : undefined, map.live.ground.grid);
    stage.daylight.fog.near = distance * 1.1;
    stage.daylight.fog.far = lens.far * 0.8;
    this.#ground.update(stage.renderer, lens);
    return lens;
  }

  dispose(): void {
    this.#disposed.abort();
    this.#ground.removeFromParent();
    for (const part of [this.#painter, this.#cursor, this.#levelPlane, this.#ground]) part.dispose();
  }

  #followInput(hover: Pixel | undefined, spaceHeld: boolean): void {
    const { stage, brush } = this.#parts;
    const { doing } = this.#gestures;
    const paints = doing === "painting" || (brush.getState().tool && !spaceHeld);
    const moving = doing !== "idle" && doing !== "painting";
    stage.canvas.style.cursor = moving ? "grabbing" : paints ? "crosshair" : "grab";
    this.#hover = spaceHeld ? undefined : hover;
    if (doing === "idle") this.#askForGround();
    stage.redraw();
  }

  #askForGround(): void {
    const { target } = this.#camera;
    this.#parts.map.live.followGround((grid) => viewsAround(grid, [target.x, target.z]));
  }

  #pick(pixel: Pixel): Vector3 | undefined {
    return pickGround(this.#parts.map.live.ground, this.#camera.rayAt(pixel));
  }

  #pointAt([x, z]: Spot) {
    const y = this.#parts.map.live.ground.heightAt(x, z);
    return y === undefined ? undefined : { x, y, z };
  }
}
