import type { HeightRect } from "./sheet.ts";

const HEADER_BYTES = 12;
const HEIGHTS_CHANNEL = 1;

/** Reads a binary frame of the ground channel. Gives undefined for a channel that is not heights. */
export function readHeights(frame: ArrayBuffer): HeightRect | undefined {
  const header = new DataView(frame);
  if (header.getUint8(0) !== HEIGHTS_CHANNEL) return undefined;
  const [width, height] = [header.getUint16(8, true), header.getUint16(10, true)];
  return {
    level: header.getUint8(1),
    column: header.getUint16(4, true),
    row: header.getUint16(6, true),
    width,
    height,
    heights: new Float32Array(frame, HEADER_BYTES, width * height),
  };
}
