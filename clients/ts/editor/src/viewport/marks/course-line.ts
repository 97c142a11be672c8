import type { GroundStore, Spot } from "@spawnite/client";
import { Group } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { curveThrough } from "../../toolkit/curve.ts";

/** Over all the marks. */
const RENDER_ORDER = 1000;
const EDGE_PIXELS = 3;
/** A dot is a segment this short, with round ends. One of no length has no direction to be drawn in. */
const DOT_METRES = 0.01;

/** The middle line of a ramp, a road or a river, and its points. It shows even while the thing is refused. */
export class CourseLine {
  readonly object = new Group();
  readonly #line = new EdgedSegments(this.object, 2.5);
  readonly #points = new EdgedSegments(this.object, 11);
  readonly #picked = new EdgedSegments(this.object, 17);

  show(points: readonly Spot[], picked: number | undefined, colour: string, ground: GroundStore): void {
    const lifted = ([x = 0, z = 0]: Spot, nudge = 0) => [x + nudge, ground.heightAt(x, z) ?? 0, z + nudge];
    const curve = curveThrough(points).map((spot) => lifted(spot));
    const dots = points.map((spot) => [...lifted(spot), ...lifted(spot, DOT_METRES)]);
    const legs = curve.slice(1).flatMap((end, at) => [...(curve[at] ?? end), ...end]);
    this.#line.show(legs, colour);
    this.#points.show(dots.flat(), colour);
    this.#picked.show(dots[picked ?? -1] ?? [], colour);
  }

  dispose(): void {
    for (const part of [this.#line, this.#points, this.#picked]) part.dispose();
  }
}

/** Segments as wide at any distance, with a pale edge that keeps them clear of water as well as land. */
class EdgedSegments {
  readonly #edge: LineSegments2;
  readonly #core: LineSegments2;
  #shown: string | undefined;

  constructor(parent: Group, pixels: number) {
    this.#edge = addSegments(parent, pixels + EDGE_PIXELS);
    this.#core = addSegments(parent, pixels);
  }

  show(ends: number[], colour: string): void {
    this.#core.material.color.set(colour);
    if (String(ends) === this.#shown) return;
    this.#shown = String(ends);
    // A geometry's buffers cannot grow.
    const geometry = new LineSegmentsGeometry().setPositions(ends);
    for (const mesh of [this.#edge, this.#core]) {
      mesh.geometry.dispose();
      mesh.geometry = geometry;
      mesh.visible = ends.length > 0;
    }
  }

  dispose(): void {
    this.#core.geometry.dispose();
    for (const mesh of [this.#edge, this.#core]) mesh.material.dispose();
  }
}

function addSegments(parent: Group, linewidth: number): LineSegments2 {
  const material = new LineMaterial({ linewidth, transparent: true, depthTest: false, toneMapped: false });
  const mesh = new LineSegments2(new LineSegmentsGeometry(), material);
  mesh.renderOrder = RENDER_ORDER + parent.children.length;
  mesh.frustumCulled = false;
  parent.add(mesh);
  return mesh;
}
