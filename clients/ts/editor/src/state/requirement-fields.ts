import type { Requirement, Site } from "@spawnite/client";
import type { Range } from "./numbers.ts";
import { questionOf } from "./requirements.ts";

/** The keys and indices that lead to a value in a requirement. */
export type FieldPath = readonly (string | number)[];

export interface PlaceField {
  label: string;
  path: FieldPath;
  /** Empty until it is chosen. */
  site: Site;
  /** It takes the name of a road, a river or a path, and no spot. */
  isLine: boolean;
}

export interface FigureField {
  label: string;
  path: FieldPath;
  unit?: string;
  range: Range;
  value: number | undefined;
  /** What it reads when it is left out, if it may be. */
  whenEmpty?: string;
}

const METRES = { min: 0, max: 1_000_000, step: 1 };
const SHARE = { min: 0, max: 1, step: 0.05 };
const RADIUS = { min: 0.1, max: 256_000, step: 1 };

const MEASURES = {
  length: { noun: "length", unit: "m", range: { ...METRES, step: 5 } },
  grade: { noun: "grade", unit: "%", range: { min: 0, max: 10_000, step: 1 } },
  spread: { noun: "spread", unit: "m", range: METRES },
  relief: { noun: "rise", unit: "m", range: { ...METRES, step: 0.05 } },
  height: { noun: "height", unit: "m", range: { min: -10_000, max: 10_000, step: 1 } },
  slope: { noun: "slope", unit: "°", range: { min: 0, max: 90, step: 1 } },
  walkable: { noun: "walkable", range: SHARE },
  wet: { noun: "wet share", range: SHARE },
  area: { noun: "area", unit: "m²", range: { min: 0, max: 1e12, step: 10 } },
  count: { noun: "count", range: { min: 0, max: 1000, step: 1 } },
  share: { noun: "share seen", range: SHARE },
  width: { noun: "width", unit: "m", range: METRES },
} satisfies Partial<Record<keyof Requirement, { noun: string; unit?: string; range: Range }>>;

const PLACE_LABELS: Record<string, string> = {
  from: "From",
  to: "To",
  into: "Place",
  at: "Place",
  near: "Near",
  path: "Road",
};

export function valueAt(value: unknown, path: FieldPath): unknown {
  return path.reduce((within, key) => (within as Record<string, unknown> | null | undefined)?.[key], value);
}

/** A copy with one value changed. An object that this leaves empty goes too. */
export function withValue(requirement: Requirement, path: FieldPath, value: unknown): Requirement {
  const write = (within: unknown, [key, ...rest]: FieldPath): unknown => {
    if (key === undefined) return value;
    const next = write(valueAt(within, [key]), rest);
    if (Array.isArray(within)) return within.with(Number(key), next);
    const kept = Object.entries({ ...(within as object), [key]: next }).filter(([, it]) => it !== undefined);
    return kept.length > 0 ? Object.fromEntries(kept) : undefined;
  };
  return write(requirement, path) as Requirement;
}

/** The places that a requirement asks about. */
export function placesOf(requirement: Requirement): PlaceField[] {
  const question = questionOf(requirement);
  if (!question) return [];
  const field = (label: string, ...keys: FieldPath): PlaceField => {
    const path = [question, ...keys];
    return { label, path, site: valueAt(requirement, path) as Site, isLine: keys[0] === "path" };
  };
  return Object.entries(requirement[question] ?? {}).flatMap(([key, value]) => {
    const label = PLACE_LABELS[key];
    if (label) return value === null ? [] : field(label, key);
    if (!Array.isArray(value)) return [];
    if (key === "pairs")
      return value.flatMap((_, at) => [
        field(`From ${at + 1}`, key, at, 0),
        field(`To ${at + 1}`, key, at, 1),
      ]);
    if (key !== "among" && key !== "places") return [];
    return value.map((_, at) => field(value.length > 1 ? `Place ${at + 1}` : "Place", key, at));
  });
}

/** The figures that it has, and those that it often gains. `hasOutline` tells whether a place is an area of its own. */
export function figuresOf(requirement: Requirement, hasOutline: (site: Site) => boolean): FigureField[] {
  const { route, stats, entrances, reachable } = requirement;
  const field = (look: Omit<FigureField, "value">): FigureField => {
    const value = valueAt(requirement, look.path);
    return { ...look, value: typeof value === "number" ? value : undefined };
  };
  const isWalk = Boolean(route) && reachable !== false;
  const figures = Object.entries(MEASURES).flatMap(([measure, { noun, ...look }]) => {
    const exact = field({ ...look, label: entrances ? "Ways in" : "Count", path: [measure] });
    if (exact.value !== undefined) return exact;
    const min = field({ ...look, label: `Min ${noun}`, path: [measure, "min"] });
    const max = field({ ...look, label: `Max ${noun}`, path: [measure, "max"] });
    if (isWalk && measure === "length") max.whenEmpty = "any";
    return [min, max].filter(({ value, whenEmpty }) => value !== undefined || whenEmpty);
  });
  const question = stats ? "stats" : entrances && "entrances";
  if (!question) return figures;
  const isRound = placesOf(requirement).some(({ site }) => site !== "" && !hasOutline(site));
  const radius = field({
    label: "Radius",
    path: [question, "radius"],
    unit: "m",
    range: RADIUS,
    // Stats has a default, but no one can guess where the walls round a spot stand.
    whenEmpty: entrances && isRound ? undefined : "auto",
  });
  return isRound || radius.value !== undefined ? [radius, ...figures] : figures;
}

/** Whether it has every place and figure that it needs. */
export function isComplete(requirement: Requirement, hasOutline: (site: Site) => boolean): boolean {
  return (
    placesOf(requirement).every(({ site }) => site !== "") &&
    figuresOf(requirement, hasOutline).every(({ value, whenEmpty }) => value !== undefined || whenEmpty)
  );
}

/** A name for a new requirement that says what it is about, and that no other has. */
export function nameFor(requirement: Requirement, taken: ReadonlyMap<string, unknown>): string {
  const names = placesOf(requirement).map(({ site }) =>
    typeof site === "string" ? site.replace(/^(prop|region|feature|path)s\./, "") : "spot",
  );
  const [first, second] = names;
  const stems: Partial<Record<string, string>> = {
    route: `${first}-to-${second}`,
    sight: requirement.visible === false ? `${second}-hidden-from-${first}` : `${first}-sees-${second}`,
    stats: `${first}-is-level`,
    entrances: `${first}-ways-in`,
    profile: `${first}-grade`,
  };
  const stem = (stems[questionOf(requirement) ?? ""] ?? "requirement").slice(0, 60);
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
  return name;
}
