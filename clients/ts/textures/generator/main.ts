import { mkdir, writeFile } from "node:fs/promises";
import { LOOKS } from "../src/looks.ts";
import { generate } from "./generate.ts";
import { MATERIALS } from "./materials/index.ts";

/** Of the choices, those named on the command line, or all if none is. */
function chosen(choices: readonly string[]): readonly string[] {
  const named = choices.filter((choice) => words.includes(choice));
  return named.length > 0 ? named : choices;
}

const words = process.argv.slice(2);
const known = [...Object.keys(MATERIALS), ...LOOKS];
const unknown = words.find((word) => !known.includes(word));
if (unknown !== undefined) {
  console.error(`"${unknown}" is neither a material nor a look. Name any of: ${known.join(", ")}`);
  process.exit(1);
}

for (const [name, material] of Object.entries(MATERIALS)) {
  if (!chosen(Object.keys(MATERIALS)).includes(name)) continue;
  const folder = new URL(`../../built-in/textures/${name}/`, import.meta.url);
  await mkdir(folder, { recursive: true });
  for (const look of LOOKS.filter((look) => chosen(LOOKS).includes(look))) {
    const { colour, detail } = await generate(name, material, look);
    await writeFile(new URL(`${name}-${look}.webp`, folder), colour);
    await writeFile(new URL(`${name}-${look}-detail.webp`, folder), detail);
    console.log(`${name}, ${look}: ${Math.round((colour.length + detail.length) / 1000)} kB`);
  }
}
