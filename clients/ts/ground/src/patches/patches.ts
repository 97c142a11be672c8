import { nearestWithin } from "@spawnite/client";
import { Box3, Vector3 } from "three";
import type { PartContext } from "../frame/part.ts";
import { Instances } from "../shaders/instances.ts";
import glsl from "./patches.glsl?raw";
import { MOST_PATCHES, PATCH_QUADS, patchReach, selectPatches } from "./quadtree.ts";

/** Hills out of view still cast shadows into it from this many metres, or further for a high eye. */
const CASTER_METRES = 150;
const FOOT_BELOW_SEA_METRES = 4;
/** Room for the paint pop. */
const HEADROOM_METRES = 1;

/** The patches that cover the ground for one eye, and those of their sides that lie on the map's edge. */
export class Patches {
  static readonly glsl = glsl;
  readonly uniforms = {
    patchEye: { value: new Vector3() },
    patchReach: { value: 1 },
    wallFoot: { value: 0 },
  };
  /** The first `inView` are drawn, and the rest only cast shadows. */
  readonly places = new Instances(MOST_PATCHES);
  inView = 0;
  readonly walls = new Instances(MOST_PATCHES);
  readonly #context: PartContext;
  readonly #box = new Box3();

  constructor(context: PartContext) {
    this.#context = context;
  }

  select(): void {
    const { store, frame } = this.#context;
    const { grid } = store;
    if (!grid) return;
    const { west, north, cell, columns, rows } = grid;
    const foot = Math.min(store.lowest, store.sea) - FOOT_BELOW_SEA_METRES;
    const { x, y, z } = frame.eye;
    const over = y - (store.heightAt(...nearestWithin(grid, x, z)) ?? 0);
    // Halved, since hills around the eye stand nearer to it than the ground beneath.
    const eye = this.uniforms.patchEye.value.set(x - west, over / 2, z - north).divideScalar(cell);
    this.uniforms.patchReach.value = patchReach(grid.cells) * PATCH_QUADS;
    this.uniforms.wallFoot.value = foot;

    const boxOf = (column: number, row: number, width: number) => {
      this.#box.min.set(west + column * cell, foot, north + row * cell);
      this.#box.max.set(
        west + Math.min(column + width, columns) * cell,
        store.highest + HEADROOM_METRES,
        north + Math.min(row + width, rows) * cell,
      );
      return this.#box;
    };
    const seen = (box: Box3) => frame.frustum.intersectsBox(box);
    const casts = (box: Box3) =>
      frame.level.shadowTexels > 0 && box.distanceToPoint(frame.eye) < CASTER_METRES + 2 * Math.abs(over);
    const [shown, hidden]: [Place[], Place[]] = [[], []];
    selectPatches(grid, eye, {
      wanted: (column, row, width) => seen(boxOf(column, row, width)) || casts(this.#box),
      draw: (column, row, step) =>
        (seen(boxOf(column, row, step * PATCH_QUADS)) ? shown : hidden).push([column, row, step]),
    });

    this.inView = shown.length;
    this.places.count = this.walls.count = 0;
    for (const [column, row, step] of [...shown, ...hidden]) {
      this.places.add(column, row, step, 0);
      const width = step * PATCH_QUADS;
      const onEdge = [row === 0, column + width >= columns, row + width >= rows, column === 0];
      for (const [side, walled] of onEdge.entries()) if (walled) this.walls.add(column, row, step, side);
    }
  }
}

type Place = [column: number, row: number, step: number];
