import type { GroundStore } from "@spawnite/client";
import { Box3, type Ray, Vector3 } from "three";

/** Keeps flat ground, whose box has no height, inside its box. */
const MARGIN_METRES = 0.01;

/**
 * Where a ray first meets the ground's bilinear surface, whatever triangles are drawn for it. A ray
 * that starts underground hits at its origin, and one that enters by the map's side hits its edge.
 */
export function pickGround(ground: GroundStore, ray: Ray): Vector3 | undefined {
  if (!ground.grid) return undefined;
  const { west, north, east, south, cell } = ground.grid;
  const floor = Math.min(ground.lowest, ray.origin.y) - MARGIN_METRES;
  const box = new Box3(
    new Vector3(west, floor, north),
    new Vector3(east, ground.highest + MARGIN_METRES, south),
  );
  const point = new Vector3();
  const entry = box.containsPoint(ray.origin) ? ray.origin : ray.intersectBox(box, point);
  if (!entry) return undefined;
  let from = entry.distanceTo(ray.origin);

  const clearance = (distance: number) => {
    ray.at(distance, point).clamp(box.min, box.max);
    return point.y - (ground.heightAt(point.x, point.z) ?? -Infinity);
  };
  const hit = (distance: number) => {
    const over = clearance(distance);
    return point.setY(point.y - over);
  };
  if (clearance(from) <= 0) return hit(from);

  const { origin, direction } = ray;
  const reach = (start: number, speed: number, low: number, high: number) =>
    speed === 0 ? Infinity : ((speed > 0 ? high : low) - start) / speed;
  const exit = Math.min(
    reach(origin.x, direction.x, west, east),
    reach(origin.z, direction.z, north, south),
    reach(origin.y, direction.y, floor, box.max.y),
  );
  const nextLine = (start: number, speed: number, edge: number, spacing: number) => {
    const index = (start + speed * from - edge) / spacing;
    const [low, high] = [Math.ceil(index - 1e-6) - 1, Math.floor(index + 1e-6) + 1];
    return reach(start, speed, edge + low * spacing, edge + high * spacing);
  };

  while (from < exit) {
    // A step for each sample of the sheet there, so that a ray crosses a vast map as quickly as a small one.
    ray.at(from, point).clamp(box.min, box.max);
    const spacing =
      cell * 2 ** (ground.sheets.find((it) => it.heightAt(point.x, point.z) !== undefined)?.level ?? 0);
    const to = Math.min(
      nextLine(origin.x, direction.x, west, spacing),
      nextLine(origin.z, direction.z, north, spacing),
      exit,
    );
    const share = firstRoot(clearance(from), clearance((from + to) / 2), clearance(to));
    if (share !== undefined) return hit(from + (to - from) * share);
    from = to;
  }
  return undefined;
}

/** Within a cell the clearance is a parabola. Gives its first zero in 0…1 from three values of it. */
function firstRoot(start: number, middle: number, end: number): number | undefined {
  const a = 2 * (start + end) - 4 * middle;
  const b = end - start - a;
  // This form stays exact as the parabola flattens to a line.
  const root = (2 * start) / (Math.sqrt(b * b - 4 * a * start) - b);
  if (root >= 0 && root <= 1) return root;
  return end <= 0 ? 1 : undefined;
}
