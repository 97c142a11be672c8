import { type GroundGrid, isWithin, type Spot } from "@spawnite/client";
import type { Entry } from "./entries.ts";
import { numberIn, rounded } from "./numbers.ts";

const MOST_LISTED = 8;

export type Place = { spot: Spot } | { entry: Entry };

/** The places that were meant, likeliest first, or else why there are none. */
export interface Found {
  places: Place[];
  problem?: string;
}

/** Reads `12, 40`, `12 40`, `[12, 40]`, the status bar's `x 12 z 40`, and Copy position's `12, 40, 3.5`. */
export function spotIn(text: string): Spot | undefined {
  const words = text
    .replace(/^\s*[[(]|[\])]\s*$/g, "")
    .split(/[\s,;]+/)
    .filter((word) => !/^(|[xzm]|height)$/i.test(word));
  const numbers = words.map((word) => numberIn(word));
  const [x, z] = numbers;
  return x === undefined || z === undefined || numbers.length > 3 || numbers.includes(undefined)
    ? undefined
    : [x, z];
}

/** What some text names: a spot by its coordinates, and entries by any part of their names. */
export function findPlaces(
  text: string,
  entries: Iterable<Entry>,
  grid: GroundGrid,
  most = MOST_LISTED,
): Found {
  const sought = text.trim().toLowerCase();
  const ranked: Entry[][] = [[], [], []];
  for (const entry of entries) {
    const name = entry.name.toLowerCase();
    const isNowhere = (entry.is === "group" && entry.isHidden) || (entry.is === "prop" && entry.prop.line);
    if (!isNowhere && name.includes(sought))
      ranked[name === sought ? 0 : name.startsWith(sought) ? 1 : 2]?.push(entry);
  }
  const named = ranked
    .flat()
    .slice(0, most)
    .map((entry) => ({ entry }));
  const spot = spotIn(text);
  if (spot && isWithin(grid, ...spot)) return { places: [{ spot }, ...named] };
  if (named.length > 0 || sought === "") return { places: named };
  const [west, east, north, south] = [grid.west, grid.east, grid.north, grid.south].map((edge) =>
    rounded(edge),
  );
  const problem = spot
    ? `That is off the map: x runs from ${west} to ${east}, and z from ${north} to ${south}.`
    : "Nothing has that name. For a spot, give x and then z, as in 120, -40.";
  return { places: [], problem };
}
