import type { Schemas } from "@spawnite/client";
import type { ImportAnswer } from "../../session/exchange.ts";
import type { ImportOptions } from "../../state/workspace.ts";

export type ImportedFile = Schemas["ImportedFile"];

/** Of all that the form holds, what the daemon has a use for. It refuses the rest. */
export function inUse(chosen: ImportOptions, isNewMap: boolean, layer: string | undefined): ImportOptions {
  const { min, max, baked, smooth, onBaseMove, materials, cell, ...common } = chosen;
  const always = { ...common, cell: isNewMap ? cell : undefined };
  if (chosen.as === "colours") return { ...always, layer };
  if (chosen.as === "splat") return { ...always, layer, materials };
  return { ...always, min, max, baked, smooth, onBaseMove: isNewMap ? undefined : onBaseMove };
}

/** The daemon words its fixes for a command line. In the form they are fields. */
const REWORDINGS: [RegExp, string][] = [
  [/^this was a dry run.*|^the image does not say how high.*|^filled .* with no data.*/, ""],
  [/was stretched: give fit as crop.*/, "is stretched. Crop and Pad keep its proportions"],
  [/^the colours were matched/, "the colours are matched"],
  [/: send the image's bytes.*/, ""],
  [/: add smooth.*/, ". Smooth takes them out"],
  [/: give min and max, or a new map.*/, ". Narrow its range, or give a new map a larger cell"],
  [/: give min and max.*/, ". Set its range to scale them"],
  [/: add baked.*/, ". Baked leaves them out"],
  [/: give materials to choose.*/, ""],
  [/: give its width and height(, such as .*)?/, ". Give its width"],
  [/give format as r16, r32 or hgt/, "end a raw file’s name in .r16, .r32 or .hgt"],
];

const reworded = (said: string) => REWORDINGS.reduce((text, [old, now]) => text.replace(old, now), said);

/** A refusal begins with the file's name, which is the form's title. */
export function problemOf(refusal: string): string {
  return reworded(refusal.replace(/^".*?": /, ""));
}

export function warningsOf({ warnings }: ImportAnswer): string[] {
  return warnings.map(reworded).filter((text) => text !== "");
}

/** A survey of real land, whose heights would make spikes of a game's small map. */
export function isTooSteep({ file, warnings }: ImportAnswer): boolean {
  return file.inMetres && warnings.some((warning) => warning.includes("which is very steep"));
}

const FORMATS: Record<ImportedFile["format"], string> = {
  png: "PNG",
  jpeg: "JPEG",
  r16: "RAW",
  r32: "RAW",
  exr: "EXR",
  tiff: "TIFF",
  hgt: "SRTM tile",
  asc: "ESRI grid",
  terrarium: "Terrarium tile",
  "terrain-rgb": "Terrain-RGB tile",
};

export function factsOf({ file, size, cell, created }: ImportAnswer): [string, string][] {
  const { format, width, height, bits, inMetres, byteOrder, filled } = file;
  const kind = [FORMATS[format], inMetres ? "in metres" : `${bits}-bit`, byteOrder && `${byteOrder}-endian`];
  const facts: [string, string][] = [
    ["File", kind.filter(Boolean).join(", ")],
    ["Samples", `${width} × ${height}`],
    [created ? "New map" : "Map", `${size.toLocaleString("en")} m, in ${cell} m cells`],
  ];
  return filled > 0 ? [...facts, ["No data, filled in", filled.toLocaleString("en")]] : facts;
}

/** A map's name from a file's: `Big Peak.r16` gives `big-peak`. */
export function nameFor(file: string): string {
  const words = file
    .replace(/\..*/, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return words?.join("-").slice(0, 40) ?? "world";
}

/** The shapes that a refusal suggests for a RAW file, each either way up. */
export function shapesIn(refusal: string): [width: number, height: number][] {
  const pairs = [...refusal.replace(/.*such as|.*/, "").matchAll(/(\d+) × (\d+)/g)].slice(0, 2);
  return pairs.flatMap(([, long, short]) => [
    [Number(long), Number(short)],
    [Number(short), Number(long)],
  ]);
}
