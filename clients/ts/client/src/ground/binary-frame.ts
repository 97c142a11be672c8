import type { ForestRect } from "./forest-sheet.ts";
import type { MaterialRect } from "./material-sheet.ts";
import { INSTANCE_BYTES, type ScatterTile } from "./scatter.ts";
import type { HeightRect } from "./sheet.ts";
import { readPanes, type WaterTile } from "./waters.ts";

const HEADER_BYTES = 12;
const CHANNELS = { heights: 1, materials: 2, scatter: 3, waters: 5, forest: 8 };

export type GroundRect = HeightRect | MaterialRect | ForestRect | ScatterTile;

/** Reads a binary frame of the ground channel. Gives undefined for a channel that it does not know. */
export function readGround(frame: ArrayBuffer): GroundRect | WaterTile | undefined {
  const header = new DataView(frame);
  const place = {
    level: header.getUint8(1),
    column: header.getUint16(4, true) + (header.getUint8(2) << 16),
    row: header.getUint16(6, true) + (header.getUint8(3) << 16),
    width: header.getUint16(8, true),
    height: header.getUint16(10, true),
  };
  const samples = place.width * place.height;
  switch (header.getUint8(0)) {
    case CHANNELS.heights:
      return { ...place, heights: new Float32Array(frame, HEADER_BYTES, samples) };
    case CHANNELS.materials:
      return { ...place, texels: new Uint8Array(frame, HEADER_BYTES, samples * 4) };
    case CHANNELS.forest:
      return { ...place, forest: new Uint8Array(frame, HEADER_BYTES, samples * 4) };
    case CHANNELS.scatter: {
      const count = Math.floor((frame.byteLength - HEADER_BYTES) / INSTANCE_BYTES);
      return { ...place, count, instances: new DataView(frame, HEADER_BYTES) };
    }
    case CHANNELS.waters:
      return { ...place, panes: readPanes(new DataView(frame, HEADER_BYTES)) };
    default:
      return undefined;
  }
}
