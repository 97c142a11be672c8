// Writes the defaults, ranges and choices of each edit's parameters, which the generated types leave out.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { load } from "js-yaml";

const OPENAPI = new URL("../../../openapi.yaml", import.meta.url);
export const OUTPUT = new URL("../editor/src/generated/parameters.ts", import.meta.url);

/** The text of `OUTPUT`. */
export function generateParameters() {
  const { schemas } = load(readFileSync(OPENAPI, "utf8")).components;
  const resolve = (schema) => (schema.$ref ? schemas[schema.$ref.split("/").at(-1)] : schema);
  const tools = schemas.Edit.oneOf.map(resolve).map(({ properties: { tool, ...parameters } }) => {
    const lines = Object.entries(parameters)
      .map(([name, schema]) => [name, JSON.stringify(limitsOf(resolve(schema)))])
      .filter(([, limits]) => limits !== "{}")
      .map(([name, limits]) => `    ${JSON.stringify(name)}: ${limits},\n`);
    return `  ${JSON.stringify(tool.enum[0])}: {\n${lines.join("")}  },\n`;
  });
  const header = "// Written from openapi.yaml by `npm run generate`. Do not edit.\n";
  return `${header}export const PARAMETERS = {\n${tools.join("")}} as const;\n`;
}

function limitsOf(schema) {
  return {
    default: schema.default,
    min: schema.minimum,
    above: schema.exclusiveMinimum,
    max: schema.maximum,
    choices: schema.enum ?? schema.items?.enum,
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(OUTPUT, generateParameters());
