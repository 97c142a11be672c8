import type { components } from "./generated/openapi.ts";

export type { paths } from "./generated/openapi.ts";

/** Every schema of the API, by its name in openapi.yaml. */
export type Schemas = components["schemas"];

export type ClientFrame = Schemas["ClientFrame"];
export type Cursor = Schemas["Cursor"];
export type Draft = Schemas["Draft"];
export type Edit = Schemas["Edit"];
export type EditAnswer = Schemas["EditAnswer"];
export type EditRequest = Schemas["EditRequest"];
export type FittedFeature = Schemas["FittedFeature"];
export type GroundChannel = Schemas["GroundChannel"];
export type GroundView = Schemas["GroundView"];
export type MapEntry = Schemas["MapEntry"];
export type Material = Schemas["Material"];
export type Peer = Schemas["Peer"];
export type Problem = Schemas["Problem"];
export type PropertyField = Schemas["PropertyField"];
export type PropertyTypes = Schemas["PropertyTypeList"]["types"];
export type Requirement = Schemas["Requirement"];
export type ScatterKind = Schemas["ScatterKind"];
export type Selection = Schemas["Selection"];
export type ServerFrame = Schemas["ServerFrame"];
export type StandingProp = Schemas["StandingProp"];
export type TextureSet = Schemas["TextureSet"];
export type Verdict = Schemas["Verdict"];

/** Metres from the origin. x runs east and z south. */
export type Spot = [x: number, z: number];
/** A spot, or the name of a prop, a region, a feature, a path or a water. */
export type Site = Spot | string;
export type StrokePoint = Spot | [x: number, z: number, pressure: number];
