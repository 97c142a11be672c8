import { type Entry, keyOf } from "./entries.ts";
import { own } from "./properties.ts";

/** One line of the Entities panel. `isOpen` is set on those that hold others. */
export interface Row {
  key: string;
  level: 1 | 2 | 3;
  /** Its place among its parent's rows, from 1, and how many those are. */
  place: [number, number];
  title: string;
  detail: string;
  /** A heading has none. */
  entry?: Entry;
  isOpen?: boolean;
}

export const MAP_ROW = "map";

const SECTIONS: [Entry["is"], string][] = [
  ["group", "Groups"],
  ["feature", "Features"],
  ["region", "Regions"],
  ["path", "Paths"],
  ["view", "Views"],
  ["prop", "Props"],
];

/** What it is, in a word. */
export function kindOf(entry: Entry): string {
  if (entry.is === "prop") return entry.prop.model ?? entry.prop.kind ?? "prop";
  if (entry.is === "group" || entry.is === "view") return entry.is;
  const { tool, model, kind, polygon } = entry.shape;
  if (tool === "region") return polygon ? "polygon" : "circle";
  return tool === "line" ? (model ?? kind ?? "route") : tool;
}

const searched = new WeakMap<Entry, string>();

function matches(entry: Entry, words: readonly string[]): boolean {
  const tool = "shape" in entry ? entry.shape.tool : "";
  const text = () =>
    [entry.name, kindOf(entry), tool, entry.group, JSON.stringify(entry.properties)].join("\n").toLowerCase();
  if (words.length > 0 && !searched.has(entry)) searched.set(entry, text());
  return words.every((word) => searched.get(entry)?.includes(word));
}

/**
 * The rows that show. Headings start open and groups closed, and `flipped` has the keys of those that are the other
 * way. A search opens all that holds a match.
 */
export function rowsOf(
  map: string,
  entries: Iterable<Entry>,
  search: string,
  flipped: ReadonlySet<string>,
): Row[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const isFound = (entry: Entry): boolean =>
    matches(entry, words) || (entry.is === "group" && entry.members.some(isFound));
  const found = [...entries].filter((entry) => !entry.group && isFound(entry));
  const sections = SECTIONS.map(([is, title]) => ({
    title,
    held: found.filter((it) => it.is === is),
  })).filter(({ held }) => held.length > 0);
  const rows: Row[] = [];
  const list = (held: readonly Entry[], level: 2 | 3) => {
    for (const [at, entry] of held.entries()) {
      const key = keyOf(entry);
      const isOpen =
        entry.is === "group" && !entry.isHidden ? words.length > 0 || flipped.has(key) : undefined;
      rows.push({
        key,
        level,
        place: [at + 1, held.length],
        title: entry.name,
        detail: detailOf(entry),
        entry,
        isOpen,
      });
      if (isOpen && entry.is === "group") list(entry.members.filter(isFound), 3);
    }
  };
  const before = words.length === 0 ? 1 : 0;
  const tops = sections.length + before;
  if (before) rows.push({ key: MAP_ROW, level: 1, place: [1, tops], title: map, detail: "map" });
  for (const [at, { title, held }] of sections.entries()) {
    const isOpen = words.length > 0 || !flipped.has(title);
    rows.push({
      key: title,
      level: 1,
      place: [at + before + 1, tops],
      title,
      detail: held.length.toLocaleString("en"),
      isOpen,
    });
    if (isOpen) list(held, 2);
  }
  return rows;
}

function detailOf(entry: Entry): string {
  if (entry.is === "group") return entry.isHidden ? "hidden" : entry.members.length.toLocaleString("en");
  const type = own(entry.properties ?? undefined, "type");
  const word = typeof type === "string" ? type : kindOf(entry);
  return "shape" in entry && entry.shape.hidden ? `${word}, hidden` : word;
}
