import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);

/** Chromium reads one such list, so this also has what matters of Playwright's own. */
const NEEDLESS = [
  // Each window would load its address bar as a page, at half the cost of a short test.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "PaintHolding",
  "AimEnabled",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "Translate",
];

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    // Small, since the ground is drawn in software.
    viewport: { width: 760, height: 480 },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath,
      // An emulated GPU is for WebGL alone: the page round it is composited far faster without.
      args: [
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-gpu-compositing",
        `--disable-features=${NEEDLESS}`,
      ],
    },
  },
});
