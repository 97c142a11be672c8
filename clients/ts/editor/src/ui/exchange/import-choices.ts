import { gridOf, type Problem, type Schemas } from "@spawnite/client";
import type { ImportAnswer } from "../../session/exchange.ts";
import { noticeText } from "../../session/notices.ts";
import { problemText } from "../../session/problems.ts";
import { METRES } from "../../state/numbers.ts";
import type { ImportOptions } from "../../state/workspace.ts";
import { gridText } from "../wording.ts";

export type ImportedFile = Schemas["ImportedFile"];

/** Of all that the form holds, what the daemon has a use for. It refuses the rest. */
export function inUse(chosen: ImportOptions, isNewMap: boolean, layer: string | undefined): ImportOptions {
  const { min, max, baked, smooth, onBaseMove, materials, cell, ...common } = chosen;
  const always = { ...common, cell: isNewMap ? cell : undefined };
  if (chosen.as === "colours") return { ...always, layer };
  if (chosen.as === "splat") return { ...always, layer, materials };
  return { ...always, min, max, baked, smooth, onBaseMove: isNewMap ? undefined : onBaseMove };
}

/** The way out of a refusal, by the parameter that another client would set. */
const ADVICE: Partial<Record<string, string>> = {
  width: "give its Width",
  format: "save it as PNG, EXR or TIFF, or end a raw file’s name in .r16, .r32 or .hgt",
};

/** A refusal without the file's name, which is the form's title. */
export function importProblemText(problem: Problem): string {
  const { code, parameter, sizes, remedy, within } = problem;
  if (code === "limit" && parameter === "heightmap")
    return `its heights go beyond ±${METRES.max} m: set Lowest and Highest to scale them`;
  const text = problemText(problem, within);
  const advice = remedy?.action === "set-parameter" && ADVICE[remedy.name ?? ""];
  if (!advice) return text;
  return code === "needs-size" && !sizes
    ? `${text}: ${advice}, or if it was cut short, save it again`
    : `${text}: ${advice}`;
}

/** The form's fields and facts already show these. */
const REDUNDANT: Schemas["NoticeCode"][] = ["dry-run", "height-assumed", "voids-filled"];

/** The daemon words two of them as done already. */
export function warningsOf({ file, notices }: ImportAnswer): string[] {
  return notices
    .filter(({ code }) => !REDUNDANT.includes(code))
    .map((notice) => {
      if (notice.code === "stretched")
        return `the image is ${file.width} × ${file.height} and the map is square, so it is stretched. Crop and Pad keep its proportions`;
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
    [created ? "New map" : "Map", gridText(gridOf({ size, cell }))],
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

/** The two likeliest sizes of a RAW file, each either way up. */
export function suggestedSizes({ sizes = [] }: Problem): number[][] {
  return sizes.slice(0, 2).flatMap((size) => [size, size.toReversed()]);
}
