import { readFileSync } from "node:fs";
import openapiTS, { astToString, COMMENT_HEADER } from "openapi-typescript";
import { expect, test } from "vitest";
import { generateParameters, OUTPUT } from "../../scripts/parameters.mjs";

test("the committed types are what openapi.yaml generates (if not: npm run generate)", async () => {
  const fresh = await openapiTS(new URL("../../../../openapi.yaml", import.meta.url), {
    defaultNonNullable: false,
  });
  const committed = readFileSync(new URL("../../client/src/generated/openapi.ts", import.meta.url), "utf8");
  expect(committed).toBe(COMMENT_HEADER + astToString(fresh));
});

test("the editor's defaults and ranges are those of openapi.yaml (if not: npm run generate)", () => {
  expect(readFileSync(OUTPUT, "utf8")).toBe(generateParameters());
});
