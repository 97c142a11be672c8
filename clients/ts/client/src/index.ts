export { type Api, createApi } from "./api.ts";
export { Emitter } from "./emitter.ts";
export { daemonFiles, type GameFiles, type GameModel } from "./game-files.ts";
export { type GroundRect, readGround } from "./ground/binary-frame.ts";
export {
  centerlineBounds,
  type NearestStation,
  nearestStation,
  pointIndices,
  type Station,
  speedAt,
  stationAt,
} from "./ground/centerline.ts";
export type { ForestSheet } from "./ground/forest-sheet.ts";
export {
  type Bounds,
  type GridSpec,
  type GroundGrid,
  gridOf,
  isSameGrid,
  isWithin,
  nearestWithin,
  toCells,
  toMetres,
} from "./ground/grid.ts";
export { HOLE, type MaterialSheet } from "./ground/material-sheet.ts";
export { propChanges } from "./ground/prop-changes.ts";
export { rotationOf, scaleOf } from "./ground/prop-pose.ts";
export { type LevelRect, type SampleRect, samplesOf, shows } from "./ground/samples.ts";
export type { ScatterField, ScatterInstance, ScatterTile } from "./ground/scatter.ts";
export { GroundSheet } from "./ground/sheet.ts";
export { type GroundCell, type GroundChange, GroundStore } from "./ground/store.ts";
export { type ViewOptions, viewsAround, viewsFrom, WHOLE_CELLS } from "./ground/views.ts";
export type { WaterPane, WaterTile } from "./ground/waters.ts";
export { newId } from "./id.ts";
export { readLink } from "./link.ts";
export { type Commit, LiveMap, type LiveMapOptions } from "./live-map.ts";
export { expandRow } from "./mirror/grid-patch.ts";
export type { Json, JsonObject } from "./mirror/json-patch.ts";
export type * from "./protocol.ts";
export { Disconnected, Refusal } from "./refusal.ts";
export { type RegionShape, regionContains, regionOutline } from "./regions.ts";
export { haveSameItems } from "./same-items.ts";
export type { ConnectionState } from "./socket/map-socket.ts";
export { MOST_STROKE_POINTS, type Stroke, type StrokeEdit } from "./strokes/stroke.ts";
