import type { GroundGrid, GroundStore } from "@spawnite/client";
import { Color } from "three";

const MOST_SPANS_A_SIDE = 128;

/** A place on the map's edge. */
export interface EdgePoint {
  readonly x: number;
  readonly z: number;
  /** The lowest ground on the way to the points either side, so that a line through them never stands over the map. */
  readonly height: number;
  readonly colour: Color;
}

/** Points round the map, clockwise from its north-west corner. */
export function edgeOf(store: GroundStore, { west, north, cell, columns, rows }: GroundGrid): EdgePoint[] {
  const corners = [
    [0, 0],
    [columns, 0],
    [columns, rows],
    [0, rows],
  ] as const;
  const spans = corners.flatMap(([column, row], side) => {
    const [toColumn, toRow] = corners[(side + 1) % 4] ?? [0, 0];
    const cells = Math.abs(toColumn - column) + Math.abs(toRow - row);
    const count = Math.min(cells, MOST_SPANS_A_SIDE);
    const spotAt = (along: number) =>
      [
        west + (column + Math.sign(toColumn - column) * along) * cell,
        north + (row + Math.sign(toRow - row) * along) * cell,
      ] as const;
    return Array.from({ length: count }, (_, span) => {
      const [first, last] = [Math.round((span * cells) / count), Math.round(((span + 1) * cells) / count)];
      const heights = Array.from(
        { length: last - first + 1 },
        (_, step) => store.heightAt(...spotAt(first + step)) ?? store.lowest,
      );
      const [start = 0, end = 0] = [heights[0], heights.at(-1)];
      const sag = Math.max(
        ...heights.map((height, step) => start + ((end - start) * step) / (last - first) - height),
      );
      return { spot: spotAt(first), start, sag };
    });
  });
  return spans.map(({ spot: [x, z], start, sag }, index) => {
    const shown = store.cellAt(x, z);
    const colour = new Color(shown?.material.swatch ?? "#999999");
    if (shown?.overlay) colour.lerp(new Color(shown.overlay.swatch), shown.blend);
    return { x, z, height: start - Math.max(sag, spans.at(index - 1)?.sag ?? 0), colour };
  });
}
