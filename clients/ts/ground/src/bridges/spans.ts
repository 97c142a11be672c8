// Where a store's bridges lie. The renderer, the colliders and the navmesh all build from this, with no three.js.
import {
  centerlineBounds,
  type FittedFeature,
  type GroundStore,
  haveSameItems,
  nearestStation,
  pointIndices,
  type Station,
  stationAt,
} from "@spawnite/client";

/** The ground under a deck's ends is at the road's own height, and would flicker through it. */
const LIFT = 0.05;
/** Metres between posts, and between piers. */
const [BAY, PIER_GAP] = [2, 11];
const MOST_BAYS = 400;
/** A pier ends under the ground at a multiple of this, so that few edits of the ground change it. */
const FOOT_STEP = 4;
/** Another road within this height of a deck meets it. */
const JUNCTION_RISE = 1;

/** In metres, for drawing and colliding alike. */
export const BRIDGE = { deckDepth: 0.55, railHeight: 1.05, railWidth: 0.16, pierLength: 1.2 };

export type Side = -1 | 1;
export const SIDES: readonly Side[] = [-1, 1];

/** A cross-section of a deck. */
export interface Section extends Station {
  /** How far it falls to the right, over each metre. */
  readonly tilt: number;
}

/** The deck between two posts. */
export interface Bay {
  readonly from: Section;
  readonly to: Section;
  /** The sides that have a rail: -1 is the left. One is open where another road joins. */
  readonly rails: readonly Side[];
}

export interface Pier {
  readonly at: Section;
  /** The height of its lower end. */
  readonly foot: number;
}

export interface Bridge {
  /** The name of its road. */
  readonly road: string;
  readonly bays: readonly Bay[];
  /** The first and the last are its abutments. */
  readonly piers: readonly Pier[];
}

interface Known {
  /** The list that it was last found in, and the other roads of that list that come near it. */
  readonly features: readonly FittedFeature[];
  readonly roads: FittedFeature[];
  readonly bridges: readonly Bridge[];
}

const known = new WeakMap<FittedFeature, Known>();

/** A bridge that has not changed is the same object as before. */
export function bridgesOn(store: GroundStore): Bridge[] {
  const { features } = store;
  const stands = ({ piers }: Bridge) => piers.every(({ at, foot }) => foot === footOf(at, store));
  return features.flatMap((road) => {
    if (road.bridges.length === 0) return [];
    const old = known.get(road);
    const isNeighbour = (it: FittedFeature) => it.tool === "road" && it !== road && areNear(it, road);
    const roads = old?.features === features ? old.roads : features.filter(isNeighbour);
    const bridges =
      old && haveSameItems(old.roads, roads) && old.bridges.every(stands)
        ? old.bridges
        : road.bridges.map((ends) => bridgeOf(road, sectionsOf(road, ends), roads, store));
    known.set(road, { features, roads, bridges });
    return bridges;
  });
}

/** The height of the deck over a spot, if a bridge is there. */
export function deckHeightAt({ features }: GroundStore, x: number, z: number): number | undefined {
  for (const road of features) {
    const near = road.bridges.length > 0 ? nearestStation(road, x, z) : undefined;
    if (!near || !road.bridges.some(([first = 0, last = 0]) => first <= near.index && near.index <= last))
      continue;
    const right = (z - near.z) * near.east - (x - near.x) * near.south;
    return near.y + LIFT - right * tiltsOf(road)(near.index);
  }
  return undefined;
}

/** A point of a section, in metres to its right, over its deck, and further along. */
export function pointOf(section: Section, right: number, up: number, ahead = 0): [number, number, number] {
  const { x, y, z, east, south, tilt } = section;
  return [x - south * right + east * ahead, y - tilt * right + up, z + east * right + south * ahead];
}

function areNear(one: FittedFeature, other: FittedFeature): boolean {
  const [a, b] = [centerlineBounds(one), centerlineBounds(other)];
  return a.west <= b.east && b.west <= a.east && a.north <= b.south && b.north <= a.south;
}

function sectionsOf(road: FittedFeature, [first = 0, last = 0]: readonly number[]): Section[] {
  const points = road.centerline.slice(first, last + 1);
  const length = points.reduce((sum, [x = 0, , z = 0], at) => {
    const [fromX = x, , fromZ = z] = points[at - 1] ?? [];
    return sum + Math.hypot(x - fromX, z - fromZ);
  }, 0);
  const [bays, tiltAt] = [Math.min(Math.max(Math.round(length / BAY), 1), MOST_BAYS), tiltsOf(road)];
  return Array.from({ length: bays + 1 }, (_, post) => {
    const index = first + ((last - first) * post) / bays;
    const station = stationAt(road, index);
    return { ...station, y: station.y + LIFT, tilt: tiltAt(index) };
  });
}

/** A road's banking at any place in its centerline, eased between its points as the daemon eases it. */
function tiltsOf(road: FittedFeature): (index: number) => number {
  const { banking } = road;
  if (!banking) return () => 0;
  const points = pointIndices(road);
  return (index) => {
    const point = Math.max(
      points.findLastIndex((at) => at <= index),
      0,
    );
    const [start = 0, end = Infinity] = points.slice(point);
    const [from = banking.at(-1) ?? 0, to = from] = banking.slice(point);
    const share = (index - start) / (end - start);
    return Math.tan(((from + (to - from) * share * share * (3 - 2 * share)) * Math.PI) / 180);
  };
}

function bridgeOf(
  road: FittedFeature,
  sections: Section[],
  roads: FittedFeature[],
  store: GroundStore,
): Bridge {
  const isOpen = (section: Section, side: Side) => {
    const [x, y, z] = pointOf(section, side * section.halfWidth, 0);
    return roads.some((it) => Math.abs((nearestStation(it, x, z)?.y ?? Infinity) - y) < JUNCTION_RISE);
  };
  const bays = sections.slice(1).map((to, at): Bay => {
    const from = sections[at] ?? to;
    return { from, to, rails: SIDES.filter((side) => !isOpen(from, side) && !isOpen(to, side)) };
  });
  const gaps = Math.max(Math.round((bays.length * BAY) / PIER_GAP), 1);
  const posts = Array.from({ length: gaps + 1 }, (_, pier) => Math.round((pier * bays.length) / gaps));
  const piers = posts.flatMap((post) => sections[post] ?? []).map((at) => ({ at, foot: footOf(at, store) }));
  return { road: road.name, bays, piers };
}

function footOf(section: Section, store: GroundStore): number {
  const heights = [-1, 0, 1].map((side) => {
    const [x, y, z] = pointOf(section, side * section.halfWidth, 0);
    return Math.min(store.heightAt(x, z) ?? y, y);
  });
  return Math.floor((Math.min(...heights) - 2) / FOOT_STEP) * FOOT_STEP;
}
