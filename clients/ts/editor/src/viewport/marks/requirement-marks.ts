import { type GroundStore, nearestWithin, type Verdict } from "@spawnite/client";
import { Group, MathUtils, Vector3 } from "three";
import type { MapCamera } from "../../gestures/map-camera.ts";
import { lastResult } from "../../state/last-result.ts";
import { failuresOf } from "../../state/requirements.ts";
import type { Stores } from "../../state/stores.ts";
import type { Label } from "../../state/view-info.ts";
import { FAILING, HOLDING } from "../../toolkit/colours.ts";
import { dots, EdgedSegments, joined } from "./edged-segments.ts";

/** A line is cut into about this many pieces at most, so that it follows the ground. */
const MOST_PIECES = 200;
/** In pixels. */
const LABEL_HEIGHT = 22;

const shownOf = lastResult((failures: readonly Verdict[], chosen: Verdict | undefined) =>
  chosen?.holds ? [...failures, chosen] : failures,
);

/** The requirements that fail, in red, and the chosen one, in green if it holds. */
export class RequirementMarks {
  readonly object = new Group();
  /** Goes up whenever they change. */
  version = 0;
  readonly #ground: GroundStore;
  readonly #parts = [true, false].map((holds) => ({
    holds,
    lines: new EdgedSegments(this.object, 3),
    spots: new EdgedSegments(this.object, 13),
  }));
  readonly #stopListening: () => void;
  #groundVersion = 0;
  #shown: readonly Verdict[] = [];

  constructor(ground: GroundStore) {
    this.#ground = ground;
    this.#stopListening = ground.on("change", () => this.#groundVersion++);
  }

  show({ status, workspace }: Stores): void {
    const now = status.getState();
    const { chosenRequirement: name, panel } = workspace.getState();
    const isChosen = name !== undefined && panel === "checks" && now.requirements.has(name);
    this.#shown = shownOf(failuresOf(now), isChosen ? now.verdicts.get(name) : undefined);
    this.#draw(this.#shown, this.#shown.length > 0 ? this.#groundVersion : 0);
  }

  /** Each one's name, over the first of its spots that is in sight. Those at one spot are stacked. */
  labels(camera: MapCamera): Label[] {
    const labels: Label[] = [];
    for (const { name, holds, at } of this.#shown) {
      const pixel = at.map((spot) => camera.pixelOf(new Vector3(...this.#onGround(spot)))).find(Boolean);
      if (!pixel) continue;
      const label = { id: `requirement ${name}`, text: name, x: Math.round(pixel.x), y: Math.round(pixel.y) };
      const covers = ({ x, y, text }: Label) =>
        Math.abs(y - label.y) < LABEL_HEIGHT && Math.abs(x - label.x) < (text.length + name.length) * 3 + 16;
      while (labels.some(covers)) label.y -= LABEL_HEIGHT;
      labels.push({ ...label, is: holds ? "holds" : "fails" });
    }
    return labels;
  }

  dispose(): void {
    this.#stopListening();
    for (const { lines, spots } of this.#parts) for (const part of [lines, spots]) part.dispose();
  }

  readonly #draw = lastResult((shown: readonly Verdict[], _groundVersion: number) => {
    for (const { holds, lines, spots } of this.#parts) {
      const own = shown.filter((verdict) => verdict.holds === holds);
      const colour = holds ? HOLDING : FAILING;
      lines.show(
        own.flatMap(({ line }) => joined(this.#draped(line))),
        colour,
      );
      spots.show(dots(own.flatMap(({ at }) => at.map((spot) => this.#onGround(spot)))), colour);
    }
    this.version++;
  });

  #draped(line: Verdict["line"]): number[][] {
    const legs = line.map(([x = 0, z = 0], at) => {
      const [fromX = x, fromZ = z] = line[at - 1] ?? [];
      return { fromX, fromZ, x, z, length: Math.hypot(x - fromX, z - fromZ) };
    });
    const step = Math.max(
      legs.reduce((sum, { length }) => sum + length, 0) / MOST_PIECES,
      this.#ground.grid?.cell ?? 1,
    );
    return legs.flatMap(({ fromX, fromZ, x, z, length }) => {
      const pieces = Math.max(Math.ceil(length / step), 1);
      return Array.from({ length: pieces }, (_, piece) => {
        const share = (piece + 1) / pieces;
        return this.#onGround([MathUtils.lerp(fromX, x, share), MathUtils.lerp(fromZ, z, share)]);
      });
    });
  }

  #onGround([x = 0, z = 0]: readonly number[]): [number, number, number] {
    const { grid } = this.#ground;
    return [x, (grid && this.#ground.heightAt(...nearestWithin(grid, x, z))) ?? 0, z];
  }
}
