import type { StandingProp } from "@spawnite/client";
import type { Ground } from "@spawnite/ground";
import { Box3, Matrix4, Vector3 } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { shallow } from "zustand/vanilla/shallow";
import { SELECTED } from "../../toolkit/colours.ts";
import { localPoints } from "./local-points.ts";

/** The two ends of each of a box's edges. A corner's bits say which side it is on along x, y and z. */
const EDGES = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];
/** Clear of the faces of a prop that is itself a box, as a share of its size. */
const MARGIN = 0.015;

/** A box round each selected prop, turned as the prop is. All are one draw call. */
export class SelectionBoxes {
  readonly mesh = new LineSegments2(
    new LineSegmentsGeometry(),
    new LineMaterial({ color: SELECTED, linewidth: 2, toneMapped: false }),
  );
  /** Goes up whenever the boxes change. */
  version = 0;
  /** What they were made from. Undefined while a model is loading. */
  #inputs: unknown[] | undefined;
  #count = 0;

  constructor() {
    this.mesh.frustumCulled = false;
    this.mesh.visible = false;
  }

  /** `ahead` is what the ground draws ahead of the daemon. */
  show(selected: readonly StandingProp[], ground: Ground, ahead: unknown): void {
    const inputs = selected.length > 0 ? [selected, ground.store.props, ahead] : [];
    if (this.#inputs && shallow(inputs, this.#inputs)) return;
    const [ends, bounds, matrix, point] = [[] as number[], new Box3(), new Matrix4(), new Vector3()];
    for (const { name } of selected) {
      if (!ground.props.localBoundsOf(name, bounds) || !ground.props.matrixOf(name, matrix)) continue;
      const { min, max } = bounds.expandByVector(bounds.getSize(point).multiplyScalar(MARGIN));
      // Its floor would otherwise lie under the ground.
      min.y += 3 * point.y;
      for (const corner of EDGES) {
        point.set((corner & 1 ? max : min).x, (corner & 2 ? max : min).y, (corner & 4 ? max : min).z);
        ends.push(...point.applyMatrix4(matrix));
      }
    }
    const count = ends.length / EDGES.length / 3;
    this.#inputs = count === selected.length ? inputs : undefined;
    if (count === 0 && this.#count === 0) return;
    this.#count = count;
    this.version++;
    this.mesh.geometry.dispose();
    const { origin, offsets } = localPoints(ends);
    this.mesh.geometry = new LineSegmentsGeometry().setPositions(offsets);
    this.mesh.position.copy(origin);
    this.mesh.visible = count > 0;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
