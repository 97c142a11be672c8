import type { Vector3 } from "three";
import type { Spots } from "../intents/spots.ts";
import type { Stores } from "../state/stores.ts";
import type { Entity, Pixel } from "../state/workspace.ts";
import type { CourseEdits } from "../toolkit/courses.ts";
import type { ToolGesture } from "../toolkit/gesture.ts";
import type { Toolbox } from "../toolkit/toolbox.ts";
import type { FeatureGesture } from "./features/feature-gesture.ts";
import type { MapCamera } from "./map-camera.ts";
import type { BoxGesture } from "./selection/box-gesture.ts";
import type { TransformGesture } from "./selection/transform-gesture.ts";

/** What the pointers and the keyboard work with. */
export interface GestureParts {
  stores: Stores;
  camera: MapCamera;
  toolbox: Toolbox;
  courses: CourseEdits;
  spots: Pick<Spots, "click" | "sample" | "openMenu">;
  /** The gesture of the tool in hand. */
  gesture(): ToolGesture;
  /** The three gestures of an empty hand. */
  handles: FeatureGesture;
  transform: TransformGesture;
  box: BoxGesture;
  /** The ground at a pixel, as it is now: an open stroke has already moved it. */
  pick(pixel: Pixel): Vector3 | undefined;
  /** The nearest prop, instance or bridge at a pixel, unless the ground hides it. */
  pickEntity(pixel: Pixel): Entity | undefined;
}
