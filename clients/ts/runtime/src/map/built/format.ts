// What a build's JSON files hold. docs/reference/builds.md has the format.
import type {
  FittedFeature,
  GameModel,
  GridSpec,
  LevelRect,
  Material,
  ScatterKind,
  StandingProp,
  TextureSet,
} from "@spawnite/client";
import type { Places } from "../source.ts";

/** The build's folder, under the game's public one. */
export const BUILD_FOLDER = "terrain";
export const MANIFEST = "manifest.json";
const FORMATS = [1, 2, 3];

export interface Manifest {
  readonly format: number;
  /** The SHA-256 of each file that the build was made from, by its path in the game. */
  readonly sources: Readonly<Record<string, string>>;
  /** Each map's file, by its name. */
  readonly maps: Readonly<Record<string, string>>;
}

export interface BuiltMap extends Places {
  readonly grid: GridSpec;
  readonly sea: number;
  readonly set: TextureSet;
  readonly materials: readonly Material[];
  readonly kinds: readonly ScatterKind[];
  readonly props: readonly StandingProp[];
  /** An older build has none. */
  readonly features?: readonly FittedFeature[];
  readonly models: readonly (GameModel & { readonly triangles?: string })[];
  /** In format 3. */
  readonly layers?: readonly BuiltLayer[];
  /** In formats 1 and 2. */
  readonly parts?: readonly FramePart[];
}

export interface BuiltLayer {
  readonly channel: "ground" | "forest" | "scatter" | "waters";
  readonly level: number;
  /** Cells along a side of each part. */
  readonly side: number;
  readonly runs: readonly (readonly [column: number, row: number, ...names: string[]])[];
}

export interface FramePart extends LevelRect {
  readonly channel: "heights" | "materials" | "scatter" | "waters";
  readonly file: string;
}

export function readJson(bytes: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(bytes));
}

export function readManifest(bytes: Uint8Array): Manifest {
  const manifest = readJson(bytes) as Partial<Manifest> | null;
  if (typeof manifest?.format === "number" && manifest.format > Math.max(...FORMATS)) {
    throw new Error("a newer spawnited made it, and `spawnite init` updates the runtime to suit");
  }
  const { format, sources, maps } = manifest ?? {};
  if (!format || !FORMATS.includes(format) || !sources || !maps)
    throw new Error("it is not a build's manifest");
  return { format, sources, maps };
}

/** Each part of a layer, with its column and row counted in parts. */
export function partsOf({ runs }: BuiltLayer): { column: number; row: number; file: string }[] {
  return runs.flatMap(([column, row, ...names]) =>
    names.map((name, step) => ({ column: column + step, row, file: `${name}.bin` })),
  );
}

/** Every file that a map's own names. */
export function filesOf({ layers = [], parts = [], models }: BuiltMap): string[] {
  return [
    ...[...layers.flatMap(partsOf), ...parts].map(({ file }) => file),
    ...models.flatMap((model) => model.triangles ?? []),
  ];
}
