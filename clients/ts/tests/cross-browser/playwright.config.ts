import { defineConfig } from "@playwright/test";
import base from "../../playwright.config.ts";

export default defineConfig({
  ...base,
  testDir: ".",
  outputDir: "../../test-results/cross-browser",
  fullyParallel: false,
  workers: 1,
  timeout: 600_000,
  expect: { timeout: 45_000 },
});
