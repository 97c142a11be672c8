import {
  type ConnectionState,
  type Draft,
  type FittedFeature,
  type GroundGrid,
  gridOf,
  type MapEntry,
  type Material,
  type Peer,
  type Problem,
  type Requirement,
  type Schemas,
  type Spot,
  type StandingProp,
  type TextureSet,
  type Verdict,
} from "@spawnite/client";
import { createStore } from "zustand/vanilla";
import type { ConditionSet } from "./conditions.ts";
import type { Agent, AgentRequest } from "./requests.ts";
import type { ScatterFields } from "./scatter.ts";

export type Commit = Schemas["Commit"];

export type Layer = Schemas["EditLayer"];

export type Water = Schemas["WaterSummary"];
export type { ConditionSet };

/** A rule's `material` is what it lays, and no condition. */
export type Rule = Omit<ConditionSet, "material"> & {
  material?: string;
  overlay?: string;
  blend?: number;
  biome?: string;
};

/** An entry of the map's `ground.biomes`. */
export interface BiomeEntry {
  from?: string;
  base?: string;
  steep?: string;
  cover?: number;
  rules?: Rule[];
  scatter?: Record<string, number | { density: number }>;
}

/** The map's `ground` key. */
export interface GroundFields {
  base?: string;
  steep?: string;
  steepAbove?: number;
  rules?: Rule[];
  biome?: string;
  biomes?: Record<string, BiomeEntry>;
}

/** The game's own data. */
export type Properties = Record<string, unknown>;

interface Area {
  name: string;
  fade?: number;
  group?: string;
  properties?: Properties;
}

/** A circle or a polygon. */
export interface Region extends Area {
  center?: Spot;
  radius?: number;
  polygon?: Spot[];
  material?: string;
}

export interface Path extends Area {
  points: Spot[];
  halfWidth: number;
  surface?: string;
}

export interface SavedView {
  name: string;
  eye: number[];
  target: number[];
  fov?: number;
}

/** The open map, as the daemon last reported it. */
export interface MapStatus {
  connection: ConnectionState;
  deleted: boolean;
  /** The ground has arrived. */
  ready: boolean;
  revision: number | undefined;
  /** Why the map's file takes no edits. */
  problem: Problem | undefined;
  draft: Draft | undefined;
  /** Why the last Save was refused, until the map changes. */
  saveRefusal: Problem | undefined;
  /** Strokes, edits and undos that the draft does not hold yet. */
  pending: number;
  /** Some of those are not in the browser's storage, so a reload could lose them. */
  onlyInPage: boolean;
  /** Steps in the browser's storage that wait for the map to take edits. */
  postponed: number;
  materials: readonly Material[];
  textureSet: TextureSet | undefined;
  /** With the unsaved work, and without any preview or the copies that lines stand. */
  props: readonly StandingProp[];
  /** Lowest first, with the unsaved work and without any preview. */
  features: readonly FittedFeature[];
  sea: number;
  /** The map gives no scatter a density, so the brush has nothing to thicken. */
  hasNoScatter: boolean;
  /** Lowest first, with the unsaved work. */
  layers: readonly Layer[];
  /** These are read only while a panel shows them. */
  ground: GroundFields | undefined;
  scatter: ScatterFields | undefined;
  /** Each region's name, and its biome. */
  regionBiomes: readonly [string, string | undefined][];
  /** The names of the painted masks, and of the biomes that can be laid. */
  masks: readonly string[];
  biomes: readonly string[];
  waters: readonly Water[] | undefined;
  /** The share of the map that each material shows on. */
  coverage: ReadonlyMap<string, number> | undefined;
  /** The shares are from a sample of a large map. */
  isEstimated: boolean;
  grid: GroundGrid;
  /** The imported image that is its base, if one is. */
  heightmap: { file: string; min?: number; max?: number; baked?: boolean } | undefined;
  /** The revision at which this page last generated, resized or imported the map. */
  reshapedAt: number | undefined;
  /** These six have the unsaved work. */
  regions: readonly Region[];
  paths: readonly Path[];
  views: readonly SavedView[];
  hiddenGroups: readonly string[];
  properties: Properties;
  requirements: ReadonlyMap<string, Requirement>;
  /** The daemon's latest answer about each requirement. It trails the edits by a moment. */
  verdicts: ReadonlyMap<string, Verdict>;
  /** The map has changed since those. */
  areVerdictsStale: boolean;
  /** Why the daemon gave none. */
  verdictsProblem: string | undefined;
  peers: Peer[];
  /** Newest first. */
  commits: Commit[];
  hasOlderCommits: boolean;
  /** Unsaved work on this map that this page does not show. Undefined while that is not known. */
  otherDrafts: Draft[] | undefined;
  /** Anyone's requests that have been running for over a second. */
  longWork: readonly Schemas["WorkEntry"][];
}

export interface Status extends MapStatus {
  /** The game's folder. */
  game: string | undefined;
  /** The folder of another game, while its daemon has this port. */
  otherGame: string | undefined;
  /** The daemon has answered nothing for seconds, though it has not hung up. */
  stalled: boolean;
  maps: MapEntry[];
  map: string | undefined;
  /** Of every map, oldest first. */
  requests: readonly AgentRequest[];
  agents: readonly Agent[];
  /** From 0 to 1, while this page erodes the whole map. */
  erosionProgress: number | undefined;
}

export const INITIAL_MAP_STATUS: MapStatus = {
  connection: "connecting",
  deleted: false,
  ready: false,
  revision: undefined,
  problem: undefined,
  draft: undefined,
  saveRefusal: undefined,
  pending: 0,
  onlyInPage: false,
  postponed: 0,
  materials: [],
  textureSet: undefined,
  props: [],
  features: [],
  sea: 0,
  hasNoScatter: false,
  layers: [],
  ground: undefined,
  scatter: undefined,
  regionBiomes: [],
  masks: [],
  biomes: [],
  waters: undefined,
  coverage: undefined,
  isEstimated: false,
  grid: gridOf({ size: 0 }),
  heightmap: undefined,
  reshapedAt: undefined,
  regions: [],
  paths: [],
  views: [],
  hiddenGroups: [],
  properties: {},
  requirements: new Map(),
  verdicts: new Map(),
  areVerdictsStale: false,
  verdictsProblem: undefined,
  peers: [],
  commits: [],
  hasOlderCommits: false,
  otherDrafts: undefined,
  longWork: [],
};

export function isUnsaved({ draft, pending, postponed, deleted }: MapStatus): boolean {
  return !deleted && (pending + postponed > 0 || Boolean(draft?.unsaved));
}

/** A browser's own unsaved work that was left on another git branch. */
export function parkedDraft({ otherDrafts }: MapStatus, name: string): Draft | undefined {
  return otherDrafts?.find((draft) => draft.parked && draft.name === name);
}

/** Whether a commit is undone now. A redo undoes the undo, and may be undone in its turn. */
export function isUndone({ undoneBy }: Commit, commits: readonly Commit[]): boolean {
  const undo = commits.find(({ revision }) => revision === undoneBy);
  return undo ? !isUndone(undo, commits) : undoneBy !== null;
}

/** A commit, its undo, the redo of that, and so on. */
export function reversalsOf(commit: Commit, commits: readonly Commit[]): Commit[] {
  const undo = commits.find(({ revision }) => revision === commit.undoneBy);
  return [commit, ...(undo ? reversalsOf(undo, commits) : [])];
}

/** Whether the map or a Save meets this problem. */
export function hasProblem({ problem, draft, saveRefusal }: MapStatus, code: Problem["code"]): boolean {
  return [problem, draft?.problem, saveRefusal].some((met) => met?.code === code);
}

export function createStatusStore() {
  return createStore<Status>(() => ({
    ...INITIAL_MAP_STATUS,
    game: undefined,
    otherGame: undefined,
    stalled: false,
    maps: [],
    map: undefined,
    requests: [],
    agents: [],
    erosionProgress: undefined,
  }));
}
