import { type FittedFeature, type GroundStore, type ScatterInstance, toCells } from "@spawnite/client";
import type { Ground } from "@spawnite/ground";
import { Box3, Vector3 } from "three";
import { centreOf, cornersOf, selectedFeature } from "../state/features.ts";
import type { Entity } from "../state/workspace.ts";

/** Undefined for one that has gone, and while a model is loading. */
export function boundsOf(entity: Entity, { props, scatter, store }: Ground): Box3 | undefined {
  if (entity.is === "feature") {
    const feature = selectedFeature(store.features, entity);
    return feature && featureBounds(feature, store);
  }
  return entity.is === "prop"
    ? props.boundsOf(entity.name, new Box3())
    : scatter.boundsOf(entity.instance, new Box3());
}

function featureBounds(feature: FittedFeature, store: GroundStore): Box3 {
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
