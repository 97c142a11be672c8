import { type Bounds, type Edit, type Spot, type StandingProp, scaleOf } from "@spawnite/client";
import type { Vector3 } from "three";
import { transformEdit } from "../../intents/selection-edits.ts";
import { rounded, turned } from "../../state/numbers.ts";
import { type Steps, toStep } from "../../state/snap.ts";
import type { SavedView } from "../../state/status.ts";
import type { Item } from "../../state/workspace.ts";
import {
  ownTiltOf,
  type Transform,
  transformedProp,
  transformedSpot,
  transformedView,
  withinMap,
} from "../../toolkit/transforms.ts";
import type { PlacedGizmoHandle } from "./gizmo.ts";

/** The selection as it is drawn, which may be ahead of the daemon. */
export interface Pose {
  props: readonly StandingProp[];
  /** Of its features, regions and paths. */
  outlines: readonly (readonly Spot[])[];
  views: readonly SavedView[];
  /** Round its positions and points. */
  box: Bounds;
}

/** A handle that is being dragged, and how far it has got. */
export interface Pull {
  items: readonly Item[];
  from: Pose;
  pivot: Vector3;
  handle: PlacedGizmoHandle;
  duplicates: boolean;
  /** Metres east, up and south. */
  moved: Vector3;
  degrees: number;
  times: number;
}

/** What a pull comes to. With no edit, all is as it was. */
export interface Outcome {
  edit: Edit | undefined;
  pose: Pose;
  /** Metres from the pivot to where the gizmo now stands. */
  move: Spot;
  lift: number;
  text: string;
}

interface Surroundings {
  steps: Steps;
  /** One prop goes to the grid's own lines and angles, and not just by their steps. */
  isSnapping: boolean;
  map: Bounds;
  heightAt(spot: Spot): number;
}

const SCALES = { min: 0.01, max: 1000 };
const TILTS = { x: "pitch", z: "roll" } as const;

export function outcomeOf(pull: Pull, surroundings: Surroundings): Outcome {
  const { from, handle, items, pivot } = pull;
  const { steps, isSnapping, map, heightAt } = surroundings;
  const prop = items.length === 1 && items[0]?.is === "prop" ? from.props[0] : undefined;
  const stepped = (start: number, by: number, step: number) =>
    prop && isSnapping && by !== 0 ? rounded(toStep(start + by, step) - start) : toStep(by, step);
  const scaled = (start: number) =>
    pull.times === 1
      ? start
      : Math.min(Math.max(toStep(start * pull.times, steps.times), steps.times, SCALES.min), SCALES.max);
  const still = { edit: undefined, pose: from, move: [0, 0] as Spot, lift: 0 };
  const transformed = (transform: Transform, changes: boolean, text: string): Outcome => {
    if (!changes) return { ...still, text };
    const edit = transformEdit(items, { ...transform, duplicate: pull.duplicates || undefined });
    const { move = still.move, lift = 0 } = transform;
    return { edit, pose: transformedPose(from, transform, heightAt), move, lift, text };
  };
  const placed = (fields: object, shown: StandingProp, changes: boolean, text: string): Outcome => {
    const edit: Edit = { tool: "place", props: [{ name: shown.name, ...fields }] };
    return changes ? { ...still, edit, pose: { ...from, props: [shown] }, text } : { ...still, text };
  };
  const about: Spot = [rounded(pivot.x), rounded(pivot.z)];

  if (handle.does === "aim") {
    const [{ x, y, z }, [view]] = [handle.origin.clone().add(pull.moved), from.views];
    const target = [rounded(x, 2), rounded(y, 2), rounded(z, 2)];
    if (!view || pull.moved.length() === 0) return { ...still, text: "" };
    const edit: Edit = { tool: "view", name: view.name, set: { target } };
    return { ...still, edit, pose: { ...from, views: [{ ...view, target }] }, text: "" };
  }
  if (handle.does === "move") {
    const [east, lift, south] = (["x", "y", "z"] as const).map((axis) =>
      stepped(pivot[axis], pull.moved[axis], steps.metres),
    );
    if (lift) return transformed({ lift }, true, `${lift} m`);
    const move = withinMap([east ?? 0, south ?? 0], from.box, map);
    return transformed({ move }, Math.hypot(...move) > 0, `${rounded(Math.hypot(...move), 1)} m`);
  }
  if (handle.does === "turn") {
    if (!prop || !handle.axis || handle.axis === "y") {
      const turn = stepped(prop?.yaw ?? 0, pull.degrees, steps.degrees);
      return transformed({ turn, about: prop ? undefined : about }, turn % 360 !== 0, `${turn}°`);
    }
    const [key, own] = [TILTS[handle.axis], ownTiltOf(prop)];
    const by = stepped(own[key], pull.degrees, steps.degrees);
    const tilt = { ...own, [key]: rounded(turned(own[key] % 360, by % 360)) };
    const shown = { ...prop, [key]: (prop[key] ?? 0) + by, ownTilt: prop.ownTilt && [tilt.pitch, tilt.roll] };
    return placed({ [key]: tilt[key] }, shown, by % 360 !== 0, `${by}°`);
  }
  if (!prop || (!handle.axis && typeof prop.scale !== "number")) {
    const scale = scaled(1);
    return transformed({ scale, about: prop ? undefined : about }, scale !== 1, `${scale}×`);
  }
  const [before, index] = [scaleOf(prop), "xyz".indexOf(handle.axis ?? "x")];
  const to = scaled(before[index] ?? 1);
  const scale = handle.axis ? before.with(index, to) : to;
  return placed({ scale }, { ...prop, scale }, to !== before[index], `${to}×`);
}

function transformedPose(from: Pose, given: Transform, heightAt: (spot: Spot) => number): Pose {
  const { west, north, east, south } = from.box;
  const transform: Transform = { ...given, about: given.about ?? [(west + east) / 2, (north + south) / 2] };
  const [x, z] = transform.move ?? [0, 0];
  return {
    props: from.props.map((prop) => transformedProp(prop, transform, heightAt)),
    outlines: from.outlines.map((outline) => outline.map((spot) => transformedSpot(spot, transform))),
    views: from.views.map((view) => transformedView(view, transform)),
    box: { west: west + x, north: north + z, east: east + x, south: south + z },
  };
}
