// `npm run models` runs this from clients/ts.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { builtInFiles } from "./files.ts";

const files = builtInFiles("built-in");
rmSync("built-in/models", { recursive: true, force: true });
mkdirSync("built-in/models");
for (const [path, bytes] of files) writeFileSync(`built-in/${path}`, bytes);
