import type { Spot } from "@spawnite/client";
import { Box2, Vector2, Vector3 } from "three";
import type { Entities } from "../../intents/entities.ts";
import { type Entry, entriesOf } from "../../state/entries.ts";
import { showsOutlines } from "../../state/outlines.ts";
import type { Stores } from "../../state/stores.ts";
import type { Pixel } from "../../state/workspace.ts";
import type { ToolGesture } from "../../toolkit/gesture.ts";
import { outlineOf } from "../features/handles.ts";
import type { MapCamera } from "../map-camera.ts";

export interface BoxParts {
  stores: Stores;
  entities: Entities;
  camera: MapCamera;
  heightAt(spot: Spot): number;
}

/** Adds to the selection each prop whose foot a dragged box holds, and each outline that it holds all of. */
export class BoxGesture implements ToolGesture {
  drag: { corners: [Pixel, Pixel]; spot?: undefined } | undefined;
  readonly #parts: BoxParts;

  constructor(parts: BoxParts) {
    this.#parts = parts;
  }

  take({ x, y }: Pixel): void {
    this.drag = {
      corners: [
        { x, y },
        { x, y },
      ],
    };
  }

  pull(across: number, down: number): void {
    const from = this.drag?.corners[0];
    if (from) this.drag = { corners: [from, { x: from.x + across, y: from.y + down }] };
  }

  /** It is dragged on the screen, by `take` and `pull`. */
  press(): void {}

  move(): void {}

  release(): void {
    const [{ drag }, { stores, entities, camera }] = [this, this.#parts];
    this.cancel();
    if (!drag) return;
    const box = new Box2().setFromPoints(drag.corners.map(({ x, y }) => new Vector2(x, y)));
    const isInside = (point: readonly number[]) => {
      const pixel = camera.pixelOf(new Vector3().fromArray(point), -1);
      return pixel !== undefined && box.containsPoint(new Vector2(pixel.x, pixel.y));
    };
    const hidden = new Set(stores.workspace.getState().hidden);
    const held = [...entriesOf(stores.status.getState()).values()].filter((entry) => {
      const points = this.#pointsOf(entry, hidden);
      return points.length > 0 && points.every(isInside);
    });
    entities.add(held.map((entry) => (entry.group ? { is: "group", name: entry.group } : entry)));
  }

  cancel(): void {
    this.drag = undefined;
  }

  /** None, for what does not show. */
  #pointsOf(entry: Entry, hiddenProps: ReadonlySet<string>): (readonly number[])[] {
    const { stores, heightAt } = this.#parts;
    if (entry.is === "prop") return hiddenProps.has(entry.name) ? [] : [entry.prop.position];
    if (entry.is === "group" || (entry.is !== "feature" && !showsOutlines(stores))) return [];
    if (entry.is === "view") return [entry.view.eye];
    return entry.shape.hidden ? [] : outlineOf(entry.shape).map(([x, z]) => [x, heightAt([x, z]), z]);
  }
}
