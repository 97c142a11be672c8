import { defineConfig } from "vitest/config";
import tests from "../../vitest.config.ts";

export default defineConfig({
  ...tests,
  test: { include: ["bench/streaming/*.bench.ts"], testTimeout: 3_600_000 },
});
