import type { GroundStore, StandingProp } from "@spawnite/client";
import { Vector3 } from "three";
import type { MapCamera } from "../../gestures/map-camera.ts";
import { itemOf, keyOf } from "../../state/entries.ts";
import { centerlineOf, centreOf, pointsOf, type Shape } from "../../state/features.ts";
import { lastResult } from "../../state/last-result.ts";
import type { Label } from "../../state/view-info.ts";
import type { Item, Pixel } from "../../state/workspace.ts";
import { isRoute, type Outlined } from "./outline-marks.ts";

const MOST_LABELS = 40;
/** In pixels: the room that a label takes, and how far it hangs under its spot. */
const [LETTER, PADDING, HEIGHT, DROP] = [6, 12, 16, 6];

const markersAmong = lastResult((props: readonly StandingProp[]) =>
  props.filter(({ kind }) => kind === "marker"),
);

const anchorsOf = lastResult((shapes: readonly Shape[]) =>
  shapes
    .filter((shape) => shape.tool === "region" || shape.tool === "path" || isRoute(shape))
    .map((shape) => {
      const first = shape.tool === "region" ? undefined : (pointsOf(shape)[0] ?? centerlineOf(shape)[0]);
      return { item: itemOf(shape), spot: first ?? centreOf(shape) };
    }),
);

/** The names of the nearest regions, paths, routes, views and markers, but for those that would cover another. */
export function nameLabels(
  { shapes, views, keys }: Outlined,
  props: readonly StandingProp[],
  ground: GroundStore,
  camera: MapCamera,
): Label[] {
  const anchors = [
    ...anchorsOf(shapes).map(({ item, spot: [x, z] }) => ({
      item,
      point: [x, ground.heightAt(x, z) ?? 0, z],
    })),
    ...views.map(({ name, eye }) => ({ item: { is: "view", name } as const, point: eye })),
    ...markersAmong(props).map(({ name, position }) => ({
      item: { is: "prop", name } as const,
      point: position,
    })),
  ];
  const inSight = anchors.flatMap(({ item, point }) => {
    const at = new Vector3().fromArray(point);
    const [pixel, distance] = [camera.pixelOf(at), at.distanceTo(camera.lens.position)];
    return pixel && distance >= 1 && !keys.has(keyOf(item)) ? { item, pixel, distance } : [];
  });
  const labels: Label[] = [];
  for (const { item, pixel } of inSight.sort((one, other) => one.distance - other.distance)) {
    const [text, x, y] = [item.name, Math.round(pixel.x), Math.round(pixel.y)];
    const covers = (other: Label) =>
      Math.abs(other.y - y) < HEIGHT &&
      Math.abs(other.x - x) < ((other.text.length + text.length) * LETTER) / 2 + PADDING;
    if (
      !labels.some(covers) &&
      labels.push({ id: keyOf(item), is: "name", of: item.is, text, x, y }) === MOST_LABELS
    )
      break;
  }
  return labels;
}

/** What the name at a pixel is of. From afar, a marker is too small to press. */
export function namedAt(labels: readonly Label[], { x, y }: Pixel): Item | undefined {
  const isUnder = (it: Label) =>
    Math.abs(x - it.x) <= (it.text.length * LETTER + PADDING) / 2 &&
    Math.abs(y - it.y - DROP - HEIGHT / 2) <= HEIGHT / 2;
  const label = labels.find((it) => it.of && isUnder(it));
  return label?.of && { is: label.of, name: label.text };
}
