import {
  type FittedFeature,
  type GameModel,
  type GridSpec,
  type GroundRect,
  type LevelRect,
  type Material,
  readGround,
  type ScatterKind,
  type StandingProp,
  type TextureSet,
  type WaterTile,
} from "@spawnite/client";
import type { Places } from "./source.ts";

/** The build's folder, under the game's public one. */
export const BUILD_FOLDER = "terrain";
export const MANIFEST = "manifest.json";
/** Format 2 may hold maps that are not squares round the origin. */
const FORMATS = [1, 2];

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
  readonly parts: readonly BuiltPart[];
}

export interface BuiltPart extends LevelRect {
  readonly channel: "heights" | "materials" | "scatter" | "waters";
  readonly file: string;
}

export type Frame = GroundRect | WaterTile;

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

/** A part is gzip of frames of the ground channel, each after its length. */
export async function readPart(bytes: Uint8Array<ArrayBuffer>): Promise<Frame[]> {
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const records = new DataView(await new Response(unzipped).arrayBuffer());
  const frames: Frame[] = [];
  for (let start = 0; start < records.byteLength; ) {
    const end = start + 4 + records.getUint32(start, true);
    const frame = readGround(records.buffer.slice(start + 4, end));
    if (frame) frames.push(frame);
    start = end;
  }
  return frames;
}
