import type { FittedFeature, StandingProp } from "@spawnite/client";
import { type Shape, shapeOfPath, shapeOfRegion } from "./features.ts";
import { lastResult } from "./last-result.ts";
import type { MapStatus, Path, Properties, Region, SavedView } from "./status.ts";
import type { Item } from "./workspace.ts";

/** Something of the map that has a name, and can be selected. */
export type Entry = { name: string; group?: string | null; properties?: Properties | null } & (
  | { is: "prop"; prop: StandingProp }
  | { is: "feature" | "region" | "path"; shape: Shape }
  | { is: "view"; view: SavedView }
  | { is: "group"; members: Entry[]; isHidden: boolean }
);

export type Contents = Pick<MapStatus, "props" | "features" | "regions" | "paths" | "views" | "hiddenGroups">;

export const keyOf = ({ is, name }: Item) => `${is} ${name}`;

/** The features, regions and paths. */
export function shapesOf({ features, regions, paths, hiddenGroups }: Contents): readonly Shape[] {
  return listShapes(features, regions, paths, hiddenGroups);
}

/** Every entry, by its key. A hidden group stands for its members, which are left out. */
export function entriesOf(contents: Contents): ReadonlyMap<string, Entry> {
  return listEntries(contents.props, shapesOf(contents), contents.views, contents.hiddenGroups);
}

export function itemOf({ tool, name }: Pick<Shape, "tool" | "name">) {
  return { is: tool === "region" || tool === "path" ? tool : "feature", name } as const;
}

const regionShapes = lastResult((regions: readonly Region[]) => regions.map(shapeOfRegion));
const pathShapes = lastResult((paths: readonly Path[]) => paths.map(shapeOfPath));

const listShapes = lastResult(
  (
    features: readonly FittedFeature[],
    regions: readonly Region[],
    paths: readonly Path[],
    hiddenGroups: readonly string[],
  ): Shape[] =>
    [...features, ...regionShapes(regions), ...pathShapes(paths)].filter(
      ({ group }) => !group || !hiddenGroups.includes(group),
    ),
);

const listEntries = lastResult(
  (
    props: readonly StandingProp[],
    shapes: readonly Shape[],
    views: readonly SavedView[],
    hiddenGroups: readonly string[],
  ) => {
    const all: Entry[] = [
      ...shapes.map((shape) => ({ ...itemOf(shape), ...sharedOf(shape), shape })),
      ...views.map((view) => ({ is: "view" as const, name: view.name, view })),
      ...props.map((prop) => ({ is: "prop" as const, ...sharedOf(prop), prop })),
    ];
    const members = new Map(hiddenGroups.map((name): [string, Entry[]] => [name, []]));
    for (const entry of all) {
      if (!entry.group) continue;
      if (!members.has(entry.group)) members.set(entry.group, []);
      members.get(entry.group)?.push(entry);
    }
    const groups = Array.from(
      members,
      ([name, members]): Entry => ({ is: "group", name, members, isHidden: hiddenGroups.includes(name) }),
    );
    return new Map([...groups, ...all].map((entry) => [keyOf(entry), entry]));
  },
);

const sharedOf = ({ name, group, properties }: Shape | StandingProp) => ({ name, group, properties });
