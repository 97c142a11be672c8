import { type Bounds, type Spot, type StandingProp, scaleOf } from "@spawnite/client";
import { MathUtils } from "three";
import { cornersOf, pointsOf } from "../state/features.ts";
import { rounded } from "../state/numbers.ts";
import type { Selected } from "../state/selection.ts";
import type { SavedView } from "../state/status.ts";

/** The parameters of a `transform` edit. It scales, then turns, both about a spot, and then moves. */
export interface Transform {
  move?: Spot;
  lift?: number;
  turn?: number;
  scale?: number;
  about?: Spot;
  duplicate?: true;
}

export const spotOfPosition = (position: readonly number[]): Spot => [position[0] ?? 0, position.at(-1) ?? 0];

export function boxAround(spots: readonly Spot[]): Bounds | undefined {
  const box = { west: Infinity, north: Infinity, east: -Infinity, south: -Infinity };
  for (const [x, z] of spots) {
    [box.west, box.east] = [Math.min(box.west, x), Math.max(box.east, x)];
    [box.north, box.south] = [Math.min(box.north, z), Math.max(box.south, z)];
  }
  return spots.length > 0 ? box : undefined;
}

/** Round the positions and the points of all that is selected. */
export function boxOf({ props, shapes, views }: Pick<Selected, "props" | "shapes" | "views">) {
  return boxAround([
    ...props.map(({ position }) => spotOfPosition(position)),
    ...shapes.flatMap((shape) => (shape.at || shape.beside ? cornersOf(shape) : pointsOf(shape))),
    ...views.map(({ eye }) => spotOfPosition(eye)),
  ]);
}

export function middleOf({ west, north, east, south }: Bounds): Spot {
  return [rounded((west + east) / 2), rounded((north + south) / 2)];
}

/** A move, cut short so that it takes a box no further off the map than it is. */
export function withinMap([east, south]: Spot, box: Bounds, map: Bounds): Spot {
  // Rounded inward, since a survey's edge lies between two millimetres.
  const room = (metres: number) => Math.max(Math.floor(rounded(metres, 6) * 1000) / 1000, 0);
  return [
    MathUtils.clamp(east, -room(box.west - map.west), room(map.east - box.east)) + 0,
    MathUtils.clamp(south, -room(box.north - map.north), room(map.south - box.south)) + 0,
  ];
}

export function transformedSpot([x, z]: Spot, transform: Transform): Spot {
  const { move = [0, 0], turn = 0, scale = 1, about = [0, 0] } = transform;
  const [east, south] = [(x - about[0]) * scale, (z - about[1]) * scale];
  const [cos, sin] = [Math.cos(MathUtils.degToRad(turn)), Math.sin(MathUtils.degToRad(turn))];
  return [about[0] + east * cos + south * sin + move[0], about[1] - east * sin + south * cos + move[1]];
}

/** How a prop will look once the daemon has made the edit. */
export function transformedProp(
  prop: StandingProp,
  transform: Transform,
  heightAt: (spot: Spot) => number,
): StandingProp {
  const { lift = 0, turn = 0, scale = 1 } = transform;
  const [x, z] = transformedSpot(spotOfPosition(prop.position), transform);
  const grounded = prop.grounded && lift === 0;
  const y = grounded ? heightAt([x, z]) : (prop.position[1] ?? 0) + lift;
  const [across, up, along] = scaleOf(prop);
  return {
    ...prop,
    grounded,
    position: [x, y, z],
    yaw: prop.yaw + turn,
    scale: typeof prop.scale === "number" ? prop.scale * scale : [across * scale, up * scale, along * scale],
  };
}

export function transformedView(view: SavedView, transform: Transform): SavedView {
  const moved = (point: number[]) =>
    transformedSpot(spotOfPosition(point), transform).toSpliced(
      1,
      0,
      (point[1] ?? 0) + (transform.lift ?? 0),
    );
  return { ...view, eye: moved(view.eye), target: moved(view.target) };
}

/** A prop's own pitch and roll, without the slope that it leans with. */
export function ownTiltOf({ ownTilt, pitch, roll }: StandingProp): { pitch: number; roll: number } {
  return { pitch: ownTilt?.[0] ?? pitch ?? 0, roll: ownTilt?.[1] ?? roll ?? 0 };
}
