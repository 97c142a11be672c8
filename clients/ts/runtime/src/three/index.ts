export { regionContains, regionOutline, rotationOf, scaleOf } from "@spawnite/client";
export {
  Daylight,
  type GrassHook,
  Ground,
  type GroundOptions,
  pickGround,
  QUALITIES,
  type Quality,
} from "@spawnite/ground";
export type { Budget, Current, GameMap, Marker } from "../map/game-map.ts";
export { type OpenOptions, openMap } from "../map/open.ts";
export { type GameTypes, hasType, ofType, type Properties } from "../map/properties.ts";
export type { Path, Region, View } from "../map/source.ts";
export { drawnModels } from "./drawn-models.ts";
export { Figure } from "./figure.ts";
export { FollowCamera } from "./follow-camera.ts";
export { Terrain } from "./terrain.ts";
export { WalkControls } from "./walk-controls.ts";
