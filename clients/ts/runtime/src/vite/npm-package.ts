import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** The daemon of the project's npm package `spawnited`, if it has that. Throws if that has none for this system. */
export async function packagedDaemon(root: string): Promise<string | undefined> {
  const entry = entryFrom(root);
  if (!entry) return undefined;
  const { locate }: { locate(program: string): string } = await import(
    /* @vite-ignore */ pathToFileURL(entry).href
  );
  return locate("spawnited");
}

function entryFrom(root: string): string | undefined {
  try {
    return createRequire(resolve(root, "package.json")).resolve("spawnited");
  } catch {
    return undefined;
  }
}
