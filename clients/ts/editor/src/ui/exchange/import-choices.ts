import { gridOf, type Problem, type Schemas } from "@spawnite/client";
import type { ImportAnswer } from "../../session/exchange.ts";
import { noticeText } from "../../session/notices.ts";
import { problemText } from "../../session/problems.ts";
import { METRES } from "../../state/numbers.ts";
import type { ImportOptions } from "../../state/workspace.ts";
import { counted, gridText, sizeText } from "../wording.ts";

export type ImportedFile = Schemas["ImportedFile"];

/** Of all that the form holds, what the daemon has a use for. It refuses the rest. */
export function inUse(chosen: ImportOptions, isNewMap: boolean, layer: string | undefined): ImportOptions {
  const { min, max, exaggerate, baked, smooth, onBaseMove, materials, size, cell, fit, latitude, ...common } =
    chosen;
  const always = {
    ...common,
    ...(isNewMap ? { size, cell } : { fit }),
    latitude: (chosen.groundUnit ?? "degrees") === "degrees" ? latitude : undefined,
  };
  if (chosen.as === "colours") return { ...always, layer };
  if (chosen.as === "splat") return { ...always, layer, materials };
  return { ...always, min, max, exaggerate, baked, smooth, onBaseMove: isNewMap ? undefined : onBaseMove };
}

/** The options that a refusal, or a warning of a guess, asks for. The form shows their fields from then on. */
export function askedBy({
  problem,
  notices = [],
}: {
  problem?: Problem;
  notices?: ImportAnswer["notices"];
}): string[] {
  // Heights out of range may be in a smaller unit than they were read in.
  if (problem && isTooHigh(problem)) return ["max", "heightUnit"];
  const doubts = notices.filter((notice) => notice.code === "unit-assumed" || isOtherShape(notice));
  return [problem, ...doubts].flatMap(
    (it) => (it?.remedy?.action === "set-parameter" && it.remedy.name) || [],
  );
}

/** A survey of the map's own shape is also "stretched", if it is of another size. */
function isOtherShape({ code, remedy }: Schemas["Notice"]): boolean {
  return code === "stretched" && remedy?.name === "fit";
}

function isTooHigh({ code, parameter, remedy }: Problem): boolean {
  return code === "limit" && (parameter === "heightmap" || remedy?.name === "max");
}

/** The way out of a refusal, by the parameter that another client would set. */
const ADVICE: Partial<Record<string, string>> = {
  width: "give its Width",
  groundUnit: "choose its unit under Ground in",
  heightUnit: "choose their unit under Heights in",
  latitude: "give its Latitude",
  decimal: "choose its mark under Decimals",
  byteOrder: "choose its byte order under Endian",
  crop: "take all of it, or another part",
  format: "save it as PNG, EXR or TIFF, or end a raw file’s name in .r8, .r16, .r32 or .hgt",
};

/** A refusal without the file's name, which is the form's title, unless it is one of several. */
export function importProblemText(problem: Problem, isOfSeveral = false): string {
  const { code, sizes, remedy, within } = problem;
  if (isTooHigh(problem))
    return `its heights go beyond ±${METRES.max} m: set Lowest and Highest to scale them`;
  const text = problemText(problem, isOfSeveral ? undefined : within);
  const advice = remedy?.action === "set-parameter" && ADVICE[remedy.name ?? ""];
  if (!advice) return text;
  return code === "needs-size" && !sizes
    ? `${text}: ${advice}, or if it was cut short, save it again`
    : `${text}: ${advice}`;
}

/** The form's fields and facts already show these. */
const REDUNDANT: Schemas["NoticeCode"][] = ["dry-run", "height-assumed", "voids-filled"];

/** The daemon words two of them as done already. */
export function warningsOf({ notices }: ImportAnswer): string[] {
  return notices
    .filter(({ code }) => !REDUNDANT.includes(code))
    .map((notice) => {
      if (isOtherShape(notice))
        return "this map has another shape, so the file is stretched. Crop and Pad keep its proportions, and so does a new map";
      if (notice.code === "colours-matched")
        return `the colours are matched to ${LIST.format(notice.names ?? [])}`;
      return noticeText(notice);
    });
}

const LIST = new Intl.ListFormat("en-GB");

/** A survey of real land, whose heights would make spikes of a game's small map. */
export function isTooSteep({ file, notices }: ImportAnswer): boolean {
  return file.inMetres && notices.some(({ code }) => code === "very-steep");
}

/** A survey of other ground than the map's, which only a new map would show at its true size. */
export function isOtherSize({ file: { groundSize }, size, cell }: ImportAnswer): boolean {
  const { width, depth } = gridOf({ size });
  return groundSize?.some((metres, axis) => Math.abs(metres - (axis === 0 ? width : depth)) > cell) ?? false;
}

const FORMATS: Record<ImportedFile["format"], string> = {
  png: "PNG",
  jpeg: "JPEG",
  webp: "WebP",
  r8: "RAW",
  r16: "RAW",
  r32: "RAW",
  exr: "EXR",
  tiff: "TIFF",
  hgt: "SRTM tile",
  asc: "ESRI grid",
  xyz: "XYZ grid",
  bil: "BIL",
  bt: "Binary Terrain",
  terragen: "Terragen terrain",
  terrarium: "Terrarium tile",
  "terrain-rgb": "Terrain-RGB tile",
};

export function factsOf({ file, size, cell, created }: ImportAnswer): [string, string][] {
  const { format, width, height, tiles, bits, inMetres, byteOrder, filled, groundSize, spacing } = file;
  const [, , columns, rows] = file.crop;
  const kind = [
    FORMATS[format],
    !inMetres && `${bits}-bit`,
    byteOrder && `${byteOrder}-endian`,
    tiles > 1 && counted(tiles, "tile"),
  ];
  const isPart = columns !== width || rows !== height;
  const units = [
    file.groundUnit && `ground in ${file.groundUnit}`,
    file.heightUnit && `heights in ${file.heightUnit}`,
  ];
  const facts = {
    File: kind.filter(Boolean).join(", "),
    Samples: `${isPart ? `${columns} × ${rows} of ` : ""}${width} × ${height}`,
    Read: units.filter(Boolean).join(", "),
    "On the ground": groundSize && sizeText(groundSize),
    "Between samples": spacing && sizeText(spacing),
    [created ? "New map" : "Map"]: gridText(gridOf({ size, cell })),
    "No data, filled in": filled > 0 && filled.toLocaleString("en"),
  };
  return Object.entries(facts).flatMap(([name, value]): [string, string][] => (value ? [[name, value]] : []));
}

/** What was done to the file's numbers. A guess is left out, since it has a warning. */
export function conversionsOf({ file }: ImportAnswer): string[] {
  return file.conversions
    .filter(({ kind }) => kind !== "assumed-degrees" && kind !== "assumed-height-unit")
    .map(({ text }) => text);
}

/** A map's name from a file's: `Big Peak.r16` gives `big-peak`. */
export function nameFor(file: string): string {
  const words = file
    .replace(/\..*/, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return words?.join("-").slice(0, 40) ?? "world";
}

/** The two likeliest sizes of a RAW file, each either way up. */
export function suggestedSizes({ sizes = [] }: Problem): number[][] {
  return sizes.slice(0, 2).flatMap((size) => [size, size.toReversed()]);
}
