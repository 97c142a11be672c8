// Writes the manual's generated reference from openapi.yaml and map.schema.json.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { load } from "js-yaml";
import { ApiPages } from "./api.mjs";
import { mapKeysPage } from "./map-keys.mjs";

const ROOT = new URL("../../../../", import.meta.url);
export const FOLDER = new URL("docs/reference/generated/", ROOT);

const read = (name) => readFileSync(new URL(name, ROOT), "utf8");

function page(source, [title, text]) {
  const note = `*Generated from [${source}](../../../${source}) by \`npm run generate\`. Do not edit it by hand.*`;
  return `# ${title}\n\n${note}\n\n${text}\n`;
}

/** The text of each file of `FOLDER`, by its name. */
export function generateReference() {
  const api = Object.entries(new ApiPages(load(read("openapi.yaml"))).pages());
  return {
    ...Object.fromEntries(api.map(([name, parts]) => [name, page("openapi.yaml", parts)])),
    "map-keys.md": page("map.schema.json", ["Map keys", mapKeysPage(JSON.parse(read("map.schema.json")))]),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const pages = generateReference();
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, text] of Object.entries(pages)) writeFileSync(new URL(name, FOLDER), text);
}
