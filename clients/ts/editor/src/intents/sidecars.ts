import { gridOf } from "@spawnite/client";
import type { Sidecar } from "../session/exchange.ts";
import type { ImportOptions } from "../state/workspace.ts";

/** A browser numbers a second download of a name: `wood (1).raw`, `wood.raw (1).json`, `wood.raw-2.json`. */
const COPY_NUMBER = /\s*\(\d+\)|(?<=\.[a-z]\w*)[- ]\d+(?=\.json$)/gi;

const bare = (name: string) => name.replace(COPY_NUMBER, "").toLowerCase();

export function isJson({ name }: File): boolean {
  return name.toLowerCase().endsWith(".json");
}

/**
 * Reads a file's sidecar from among the JSON files that came with it. One that came alone may have any name.
 * Throws, saying why, if none of them is its sidecar: an import without it would be silently wrong.
 */
export async function readSidecar(
  file: File,
  candidates: File[],
): Promise<{ name: string; options: ImportOptions }> {
  const named = candidates.filter(({ name }) => bare(name) === `${bare(file.name)}.json`);
  const [beside, ...others] = named.length > 0 ? named : candidates;
  if (!beside || others.length > 0) throw new Error(`Bring only one sidecar with ${file.name}.`);
  const sidecar = await parsed(beside);
  if (!sidecar)
    throw new Error(`${beside.name} is not the sidecar of an export. Bring ${file.name} without it.`);
  if (!fits(file, sidecar))
    throw new Error(
      `${beside.name} is the sidecar of a .${sidecar.extension} file, and not of ${file.name}.`,
    );
  return { name: beside.name, options: optionsOf(sidecar, file) };
}

/** The daemon checks the other values. */
async function parsed(file: File): Promise<Sidecar | undefined> {
  try {
    const sidecar: Sidecar = JSON.parse(await file.text());
    return typeof sidecar.format === "string" && typeof sidecar.extension === "string" ? sidecar : undefined;
  } catch {
    return undefined;
  }
}

function fits({ name }: File, { extension }: Sidecar): boolean {
  const kindOf = (text: string) => text.replace(/^.*\./, "").replace("r16", "raw").replace("tiff", "tif");
  return kindOf(bare(name)) === kindOf(extension);
}

function optionsOf(sidecar: Sidecar, file: File): ImportOptions {
  const { map, format, min, max, flip, width, byteOrder, size, cell, cellDepth, pages } = sidecar;
  if (format === "splat") {
    // Every page shares the first one's sidecar.
    const page = pages?.find((_, at) => bare(file.name).startsWith(`${map}-${at + 1}.`.toLowerCase()));
    return { as: "splat", flip, materials: (page ?? pages?.[0])?.join(",") };
  }
  const range = format === "r16" || format === "png16" ? { min, max } : {};
  const spansMap =
    width !== undefined && cell !== undefined && Math.abs(cell * (width - 1) - gridOf({ size }).width) < 1e-6;
  // An engine's square image of an oblong map has oblong samples, so only the size gives its shape back.
  const grid = cellDepth !== undefined ? { size: String(size) } : spansMap ? { cell } : {};
  return { ...range, ...grid, flip, ...(byteOrder && { width, byteOrder }) };
}
