import type { GroundStore, Spot } from "@spawnite/client";
import { Group } from "three";
import { dots, EdgedSegments, joined } from "./edged-segments.ts";

/** The line or the outline that a tool is laying, and its points. It shows even while the thing is refused. */
export class CourseLine {
  readonly object = new Group();
  readonly #line = new EdgedSegments(this.object, 2.5);
  readonly #points = new EdgedSegments(this.object, 11);
  readonly #picked = new EdgedSegments(this.object, 17);

  show(
    points: readonly Spot[],
    curve: readonly Spot[],
    picked: number | undefined,
    colour: string,
    ground: GroundStore,
  ): void {
    const lifted = ([x = 0, z = 0]: Spot) => [x, ground.heightAt(x, z) ?? 0, z];
    this.#line.show(joined(curve.map(lifted)), colour);
    this.#points.show(dots(points.map(lifted)), colour);
    this.#picked.show(dots(points.filter((_, at) => at === picked).map(lifted)), colour);
  }

  dispose(): void {
    for (const part of [this.#line, this.#points, this.#picked]) part.dispose();
  }
}
