import type { Spot } from "@spawnite/client";
import type { MaskSheet } from "@spawnite/ground";
import { MathUtils } from "three";
import type { Footprint } from "../../toolkit/footprint.ts";

/** Shows a stroke in a mask's sheet while it is drawn. The daemon's weights replace it when it ends. */
export class SketchedStroke {
  readonly sheet: MaskSheet;
  readonly #before: Uint8Array;
  #last: Spot | undefined;

  constructor(sheet: MaskSheet) {
    this.sheet = sheet;
    this.#before = sheet.weights.slice();
  }

  drawTo(spot: Spot, footprint: Footprint, target: number): void {
    const [[fromX = 0, fromZ = 0], [x = 0, z = 0]] = [this.#last ?? spot, spot];
    const apart = Math.max((footprint.radius ?? 1) / 4, this.sheet.step / 2);
    const dabs = Math.max(Math.ceil(Math.hypot(x - fromX, z - fromZ) / apart), 1);
    for (let dab = 1; dab <= dabs; dab++)
      this.#dab(
        MathUtils.lerp(fromX, x, dab / dabs),
        MathUtils.lerp(fromZ, z, dab / dabs),
        footprint,
        target,
      );
    this.#last = spot;
  }

  /** Each sample keeps the most that the stroke has moved it. */
  #dab(
    x: number,
    z: number,
    { radius = 1, strength = 1, falloff = 0, shape }: Footprint,
    target: number,
  ): void {
    const { origin, step, columns, weights } = this.sheet;
    const [[west = 0, north = 0], reach] = [origin, radius / step];
    const [across, down] = [(x - west) / step, (z - north) / step];
    const [right, bottom] = [
      Math.min(across + reach, columns - 1),
      Math.min(down + reach, weights.length / columns - 1),
    ];
    for (let row = Math.max(Math.ceil(down - reach), 0); row <= bottom; row++) {
      for (let column = Math.max(Math.ceil(across - reach), 0); column <= right; column++) {
        const offsets = [Math.abs(column - across), Math.abs(row - down)];
        const distance = (shape === "square" ? Math.max : Math.hypot)(...offsets) / reach;
        const amount = strength * (1 - MathUtils.smoothstep(distance, 1 - falloff, 1));
        const at = row * columns + column;
        const moved = Math.round(MathUtils.lerp(this.#before[at] ?? 0, target, amount));
        weights[at] = (target > 0 ? Math.max : Math.min)(weights[at] ?? 0, moved);
      }
    }
  }
}
