import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type BuiltMap,
  filesOf,
  MANIFEST,
  type Manifest,
  readJson,
  readManifest,
} from "../map/built/format.ts";

export const MAPS_FOLDER = "src/maps";
const MODELS = "src/models.json";
/** One edit may change hundreds of region files. */
const MOST_REASONS = 6;

/** Why the build in `folder` does not stand for the game's maps as they are now, if it does not. */
export function whyStale(game: string, folder: string): string | undefined {
  if (!existsSync(join(folder, MANIFEST))) return "there is none";
  try {
    const manifest = readManifest(readFileSync(join(folder, MANIFEST)));
    const reasons = [...changes(game, manifest), ...gaps(folder, manifest)];
    const more = reasons.length > MOST_REASONS ? `, and ${reasons.length - MOST_REASONS} more` : "";
    return reasons.slice(0, MOST_REASONS).join(", ") + more || undefined;
  } catch (error) {
    return `it cannot be read, as ${error instanceof Error ? error.message : error}`;
  }
}

function changes(game: string, { sources }: Manifest): string[] {
  const maps = existsSync(join(game, MAPS_FOLDER)) ? readdirSync(join(game, MAPS_FOLDER)) : [];
  // Hidden files are a text editor's, and no map has such a name. A new region file shows in its folder's index.
  const present = [
    ...maps.filter((name) => /^[^.][^:\\]*\.json$/.test(name)).map((name) => `${MAPS_FOLDER}/${name}`),
    MODELS,
  ];
  return [...new Set([...Object.keys(sources), ...present])].flatMap((path) => {
    const [built, file] = [sources[path], join(game, path)];
    if (!existsSync(file)) return built ? `${path} is gone` : [];
    if (!built) return `${path} is new`;
    return hashOf(file) === built ? [] : `${path} has changed`;
  });
}

/** The same whichever line ends git checked it out with. */
function hashOf(file: string): string {
  return createHash("sha256")
    .update(readFileSync(file, "latin1").replaceAll("\r\n", "\n"), "latin1")
    .digest("hex");
}

/** As when the manifest was committed, and the new files beside it were not. */
function gaps(folder: string, { maps }: Manifest): string[] {
  const has = (file: string) => existsSync(join(folder, file));
  const named = (file: string) => filesOf(readJson(readFileSync(join(folder, file))) as BuiltMap);
  return Object.entries(maps)
    .filter(([, file]) => !has(file) || !named(file).every(has))
    .map(([name]) => `files of the map "${name}" are missing from it`);
}
