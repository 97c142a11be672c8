import { type GroundStore, type ScatterInstance, toCells } from "@spawnite/client";
import type { Ground } from "@spawnite/ground";
import { Box3 } from "three";
import type { Entity } from "../state/workspace.ts";

/** Undefined for a prop that has gone, and while a model is loading. */
export function boundsOf(entity: Entity, { props, scatter }: Ground): Box3 | undefined {
  return entity.is === "prop"
    ? props.boundsOf(entity.name, new Box3())
    : scatter.boundsOf(entity.instance, new Box3());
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
