import { type GroundStore, type ScatterInstance, toCells } from "@spawnite/client";
import type { Ground } from "@spawnite/ground";
import { Box3, Vector3 } from "three";
import type { Contents } from "../state/entries.ts";
import { centreOf, cornersOf, type Shape } from "../state/features.ts";
import { selectedIn } from "../state/selection.ts";
import type { Entity } from "../state/workspace.ts";

/** Undefined for one that has gone, and while a model is loading. */
export function boundsOf(entity: Entity, ground: Ground, contents: Contents): Box3 | undefined {
  if (entity.is === "instance") return ground.scatter.boundsOf(entity.instance, new Box3());
  const { props, shapes, views } = selectedIn(contents, entity);
  const boxes = [
    ...props.flatMap(({ name }) => ground.props.boundsOf(name, new Box3()) ?? []),
    ...shapes.map((shape) => featureBounds(shape, ground.store)),
    ...views.map(({ eye, target }) => new Box3().setFromArray([...eye, ...target])),
  ];
  return boxes.length > 0 ? boxes.reduce((all, box) => all.union(box)) : undefined;
}

function featureBounds(feature: Shape, store: GroundStore): Box3 {
  const middle = store.heightAt(...centreOf(feature)) ?? 0;
  const corners = cornersOf(feature).map(([x, z]) => new Vector3(x, store.heightAt(x, z) ?? middle, z));
  return new Box3().setFromPoints([...corners, ...corners.map((corner) => corner.clone().setY(middle))]);
}

/** Whether an instance is still among the scatter. */
export function stillExists({ kind, x, z }: ScatterInstance, { scatter, grid }: GroundStore): boolean {
  if (!grid) return false;
  const [column, row] = toCells(grid, x, z);
  const near = scatter.tiles.filter(
    (tile) => Math.abs(tile.column - column) <= tile.width + 1 && Math.abs(tile.row - row) <= tile.height + 1,
  );
  for (const other of scatter.instances(near)) {
    if (other.x === x && other.z === z && other.kind.name === kind.name) return true;
  }
  return false;
}
