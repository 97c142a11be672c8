import { defineConfig } from "@playwright/test";
import tests from "../playwright.config.ts";

export default defineConfig(tests, {
  testDir: ".",
  testMatch: "*.pictures.ts",
  workers: 1,
  timeout: 900_000,
  use: { actionTimeout: 120_000 },
});
