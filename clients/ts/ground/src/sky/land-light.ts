import type { GroundChange, GroundGrid, GroundSheet, SampleRect } from "@spawnite/client";
import { DataTexture, LinearFilter, RGFormat, Vector3, type Vector3Like, type WebGLRenderer } from "three";
import { Deferred } from "../frame/deferred.ts";
import type { PartContext } from "../frame/part.ts";
import { drawnSheets } from "../sheets/drawn-sheets.ts";
import { PatchedTexture } from "../sheets/patched-texture.ts";
import { occlusionOf, type Relief, shadowsOf } from "./land-shade.ts";

const MOST_SPANS = 512;

/** The shadow and the occlusion of the whole land, as a coarse texture that land-lit.glsl reads. */
export class LandLight {
  readonly #context: PartContext;
  readonly #rebuild: Deferred;
  readonly #sun = new Vector3(0, 1, 0);
  #sheet: GroundSheet | undefined;
  #shape: { relief: Relief; occlusion: Float32Array } | undefined;
  #held: { columns: number; texels: Uint8Array; patched: PatchedTexture } | undefined;
  #isOn = false;
  #hasSun = false;

  constructor(context: PartContext) {
    this.#context = context;
    this.#rebuild = new Deferred(context, () => this.#build());
  }

  follow({ written }: GroundChange): void {
    const sheet = drawnSheets(this.#context.store.sheets)[0];
    if (sheet === this.#sheet && !written.some((it) => it.sheet === sheet)) return;
    const isNew = sheet !== this.#sheet;
    [this.#sheet, this.#shape] = [sheet, undefined];
    if (!this.#isOn) return;
    if (isNew) this.#rebuild.runNow();
    else this.#rebuild.ask();
  }

  /** A sun that keeps moving is followed a few times a second. */
  shineFrom(sun: Vector3Like): void {
    if (this.#sun.equals(sun)) return;
    this.#sun.copy(sun);
    if (this.#isOn && !this.#hasSun) {
      // This frame's uploads are past, so only a new texture would show in it.
      this.#release();
      this.#rebuild.runNow();
    } else if (this.#isOn && !this.#rebuild.isPending) this.#rebuild.ask();
    this.#hasSun = true;
  }

  update(renderer: WebGLRenderer): void {
    this.#held?.patched.upload(renderer);
    const isOn = this.#context.frame.level.shadowTexels > 0;
    if (isOn === this.#isOn) return;
    this.#isOn = isOn;
    this.#rebuild.runNow();
  }

  dispose(): void {
    this.#isOn = false;
    this.#rebuild.runNow();
  }

  #build(): void {
    const { store, frame } = this.#context;
    if (!this.#isOn || !store.grid || !this.#sheet) {
      this.#release();
      return;
    }
    const relief = this.#shape?.relief ?? reliefOf(store.grid, this.#sheet);
    const occlusion = this.#shape?.occlusion ?? occlusionOf(relief);
    this.#shape = { relief, occlusion };
    const { columns, rows, spacing } = relief;
    const [shadows, texels] = [shadowsOf(relief, this.#sun), new Uint8Array(2 * columns * rows)];
    for (let at = 0; at < shadows.length; at++) {
      texels[2 * at] = 255 * (shadows[at] ?? 0);
      texels[2 * at + 1] = 255 * (occlusion[at] ?? 0);
    }
    this.#show(texels, columns);
    // Samples lie at the texels' middles.
    const [east, south] = spacing;
    frame.uniforms.landShadePlace.value.set(
      store.grid.west - east / 2,
      store.grid.north - south / 2,
      columns * east,
      rows * south,
    );
  }

  /** Uploads only the rectangle that differs from what the GPU has. */
  #show(texels: Uint8Array, columns: number): void {
    const held = this.#held;
    if (held?.columns === columns && held.texels.length === texels.length) {
      const rect = differingRect(held.texels, texels, columns);
      held.texels.set(texels);
      if (rect) held.patched.markWritten(rect);
      return;
    }
    this.#release();
    const filters = { minFilter: LinearFilter, magFilter: LinearFilter };
    const wrap = () =>
      Object.assign(new DataTexture(texels, columns, texels.length / 2 / columns, RGFormat), filters);
    this.#held = { columns, texels, patched: new PatchedTexture(wrap) };
    this.#context.frame.uniforms.landShade.value = this.#held.patched.texture;
  }

  #release(): void {
    this.#held?.patched.dispose();
    this.#held = undefined;
    this.#context.frame.uniforms.landShade.value = null;
  }
}

function differingRect(one: Uint8Array, other: Uint8Array, columns: number): SampleRect | undefined {
  let [left, right, top, bottom] = [columns, -1, -1, -1];
  for (let at = 0; at < one.length; at++) {
    if (one[at] === other[at]) continue;
    left = Math.min(left, (at >> 1) % columns);
    right = Math.max(right, (at >> 1) % columns);
    bottom = Math.floor((at >> 1) / columns);
    if (top < 0) top = bottom;
  }
  return top < 0 ? undefined : { column: left, row: top, width: right - left + 1, height: bottom - top + 1 };
}

function reliefOf(grid: GroundGrid, sheet: GroundSheet): Relief {
  const stride = Math.max(Math.max(grid.columns, grid.rows) / MOST_SPANS, 1);
  const [across, down] = [Math.ceil(grid.columns / stride), Math.ceil(grid.rows / stride)];
  const spacing = [(grid.columns * grid.cell) / across, (grid.rows * grid.cell) / down] as const;
  const heights = new Float32Array((across + 1) * (down + 1));
  for (let row = 0, at = 0; row <= down; row++) {
    for (let column = 0; column <= across; column++, at++) {
      heights[at] =
        sheet.heightAt(grid.west + column * spacing[0], grid.north + row * spacing[1]) ??
        heights[at - 1] ??
        0;
    }
  }
  return { heights, columns: across + 1, rows: down + 1, spacing };
}
