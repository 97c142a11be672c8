import type { ServerFrame } from "../protocol.ts";
import { applyGridPatch } from "./grid-patch.ts";
import { applyOps, isObject, type JsonObject } from "./json-patch.ts";

export type FileFrame = Extract<ServerFrame, { type: "snapshot" | "delta" }>;

/** A map's file at one revision. Never changed in place, so an old one may be kept and compared. */
export interface MirroredFile {
  readonly map: JsonObject;
  readonly revision: number;
  readonly epoch: string;
}

/** Builds a map's file from snapshots and deltas. It never shows half of one. */
export class Mirror {
  file: MirroredFile | undefined;
  #unfinished: FileFrame[] = [];

  /**
   * Takes a frame. Once a snapshot or a delta is whole, applies it and gives its first frame.
   * Throws, with `file` as it was, when it does not fit.
   */
  take(frame: FileFrame): FileFrame | undefined {
    if (frame.type === "snapshot") this.#unfinished = [];
    this.#unfinished.push(frame);
    if (frame.more) return undefined;
    const frames = this.#unfinished.splice(0);
    this.file = frames.reduce(applyFrame, this.file);
    return frames[0];
  }

  /** Forgets a snapshot or a delta that a closed socket left unfinished. */
  interrupt(): void {
    this.#unfinished = [];
  }
}

function applyFrame(file: MirroredFile | undefined, frame: FileFrame): MirroredFile {
  const { revision } = frame;
  if (frame.type === "snapshot") return { map: frame.map as JsonObject, revision, epoch: frame.epoch };
  if (!file) throw new Error("a delta came before any snapshot");
  const map = frame.patches.reduce(applyGridPatch, applyOps(file.map, frame.ops));
  if (!isObject(map)) throw new Error("a delta left the map no object");
  return { map: revision === file.revision ? map : { ...map, revision }, revision, epoch: file.epoch };
}
