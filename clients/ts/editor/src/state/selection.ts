import type { StandingProp } from "@spawnite/client";
import { type Contents, type Entry, entriesOf, itemOf, keyOf, shapesOf } from "./entries.ts";
import type { Shape } from "./features.ts";
import { lastResult } from "./last-result.ts";
import type { SavedView } from "./status.ts";
import type { Entity, Item } from "./workspace.ts";

/** What a selection holds of the map as it is now. */
export interface Selected {
  /** What was chosen, less what has gone since. */
  entries: readonly Entry[];
  /** The same, with each group's members in its place. */
  members: readonly Entry[];
  /** The keys of both. */
  keys: ReadonlySet<string>;
  props: readonly StandingProp[];
  shapes: readonly Shape[];
  views: readonly SavedView[];
}

const NOTHING: Selected = { entries: [], members: [], keys: new Set(), props: [], shapes: [], views: [] };

export function itemsOf(selection: Entity | undefined): readonly Item[] {
  if (!selection || selection.is === "instance" || selection.is === "map") return [];
  return selection.is === "several" ? selection.items : [selection];
}

export function selectionOf(chosen: readonly Item[]): Entity | undefined {
  const items = [...new Map(chosen.map(({ is, name }) => [keyOf({ is, name }), { is, name }])).values()];
  return items.length > 1 ? { is: "several", items } : items[0];
}

export function selectedIn(contents: Contents, selection: Entity | undefined): Selected {
  return itemsOf(selection).length === 0 ? NOTHING : resolve(entriesOf(contents), selection);
}

/** The feature, region or path that is selected alone. */
export function selectedShape(contents: Contents, selection: Entity | undefined): Shape | undefined {
  if (selection?.is !== "feature" && selection?.is !== "region" && selection?.is !== "path") return undefined;
  return shapesOf(contents).find((it) => it.name === selection.name && itemOf(it).is === selection.is);
}

/** Lists of names, as an edit takes a selection. */
export type Names = { [Is in Item["is"] as `${Is}s`]?: string[] };

export function namesOf(items: readonly Item[]): Names {
  const names: Names = {};
  for (const { is, name } of items) {
    const list = names[`${is}s`] ?? [];
    list.push(name);
    names[`${is}s`] = list;
  }
  return names;
}

const KINDS = ["group", "feature", "region", "path", "view", "prop"] as const;

export function itemsNamed(names: Names): Item[] {
  return KINDS.flatMap((is) => (names[`${is}s`] ?? []).map((name) => ({ is, name })));
}

const resolve = lastResult((all: ReadonlyMap<string, Entry>, selection: Entity | undefined): Selected => {
  const chosen = itemsOf(selection).flatMap((item) => all.get(keyOf(item)) ?? []);
  const groups = new Set(chosen.flatMap(({ is, name }) => (is === "group" ? name : [])));
  const entries = chosen.filter(({ group }) => !group || !groups.has(group));
  const members = entries.flatMap((entry) => (entry.is === "group" ? entry.members : entry));
  return {
    entries,
    members,
    keys: new Set([...entries, ...members].map(keyOf)),
    props: members.flatMap((it) => ("prop" in it ? it.prop : [])),
    shapes: members.flatMap((it) => ("shape" in it ? it.shape : [])),
    views: members.flatMap((it) => ("view" in it ? it.view : [])),
  };
});
