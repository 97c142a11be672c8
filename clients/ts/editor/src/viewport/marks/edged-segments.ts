import { haveSameItems } from "@spawnite/client";
import type { Group } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { localPoints } from "./local-points.ts";

/** Over all the marks. */
const RENDER_ORDER = 1000;
const EDGE_PIXELS = 3;
/** A dot is a segment this short, with round ends. One of no length has no direction to be drawn in. */
const DOT_METRES = 0.01;

/** The ends of the segments that draw a dot at each point. */
export function dots(points: readonly number[][]): number[] {
  return points.flatMap(([x = 0, y = 0, z = 0]) => [x, y, z, x + DOT_METRES, y, z + DOT_METRES]);
}

/** The ends of the segments that join the points in turn. */
export function joined(points: readonly number[][]): number[] {
  return points.slice(1).flatMap((end, at) => [...(points[at] ?? end), ...end]);
}

/** Segments as wide at any distance, with a pale edge that keeps them clear of water as well as land. */
export class EdgedSegments {
  readonly #edge: LineSegments2;
  readonly #core: LineSegments2;
  #shown: number[] | undefined;

  constructor(parent: Group, pixels: number, edgePixels = EDGE_PIXELS) {
    this.#edge = addSegments(parent, pixels + edgePixels);
    this.#edge.material.visible = edgePixels > 0;
    this.#core = addSegments(parent, pixels);
  }

  show(ends: number[], colour: string): void {
    this.#core.material.color.set(colour);
    if (this.#shown && haveSameItems(ends, this.#shown)) return;
    this.#shown = ends;
    const { origin, offsets } = localPoints(ends);
    // A geometry's buffers cannot grow.
    const geometry = new LineSegmentsGeometry().setPositions(offsets);
    for (const mesh of [this.#edge, this.#core]) {
      mesh.geometry.dispose();
      mesh.geometry = geometry;
      mesh.position.copy(origin);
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
