import type { Requirement, Verdict } from "@spawnite/client";
import { type Entry, keyOf } from "./entries.ts";
import { lastResult } from "./last-result.ts";
import type { MapStatus } from "./status.ts";

export const QUESTIONS = [
  "route",
  "sight",
  "profile",
  "stats",
  "find",
  "viewshed",
  "passage",
  "entrances",
] as const;

export function questionOf(requirement: Requirement | null) {
  return QUESTIONS.find((question) => requirement?.[question]);
}

/** Reads the map's `requirements` key. A game may have data of its own there, which asks no question. */
export function requirementsIn(table: unknown): Map<string, Requirement> {
  const entries = Object.entries((table ?? {}) as Record<string, Requirement | null>);
  return new Map(entries.flatMap(([name, entry]) => (entry && questionOf(entry) ? [[name, entry]] : [])));
}

/** Those that fail, in the map's order. */
export function failuresOf({ requirements, verdicts }: MapStatus): readonly Verdict[] {
  return listFailures(requirements, verdicts);
}

const listFailures = lastResult((requirements: MapStatus["requirements"], verdicts: MapStatus["verdicts"]) =>
  [...verdicts.values()].filter(({ name, holds }) => !holds && requirements.has(name)),
);

/** In the order in which the daemon looks up the name of an area. */
const COLLECTIONS: Entry["is"][] = ["region", "feature", "prop", "path"];

export const isNamedSpot = ({ is }: Entry) => COLLECTIONS.includes(is);

/** What a name means as an area. */
export function entryNamed(name: string, entries: ReadonlyMap<string, Entry>): Entry | undefined {
  const keys = [
    ...COLLECTIONS.map((is) => keyOf({ is, name })),
    ...COLLECTIONS.filter((is) => name.startsWith(`${is}s.`)).map((is) =>
      keyOf({ is, name: name.slice(`${is}s.`.length) }),
    ),
  ];
  return keys.map((key) => entries.get(key)).find(Boolean);
}

/** An entry's name as a spot. It says its collection if another has that name too. */
export function spotNameOf({ is, name }: Entry, entries: ReadonlyMap<string, Entry>): string {
  const isShared = COLLECTIONS.some((other) => other !== is && entries.has(keyOf({ is: other, name })));
  return isShared ? `${is}s.${name}` : name;
}
