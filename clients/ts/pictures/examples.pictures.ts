import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { preview } from "vite";
import { binary, Game } from "../tests/fixtures/game.ts";
import { Godot, godotGame, runEditor, spawnite } from "../tests/fixtures/godot.ts";
import { install } from "../tests/fixtures/install.ts";
import { saveAs } from "./studio.ts";

const SIZE = { width: 880, height: 480 };

test.use({ viewport: SIZE });

test("walk.jpg", async ({ page }) => {
  const game = new Game();
  cpSync(join(import.meta.dirname, "../../../examples/walk"), game.folder, { recursive: true });
  await spawnite(game, "init");
  install(game.folder);
  const env = { ...process.env, SPAWNITED: binary("spawnited"), SPAWNITE_PORT: "0" };
  execFileSync(process.execPath, ["node_modules/vite/bin/vite.js", "build"], { cwd: game.folder, env });
  const server = await preview({
    root: game.folder,
    configFile: false,
    preview: { host: "127.0.0.1", port: 0 },
  });
  try {
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page.locator("#where")).toContainText("camp", { timeout: 120_000 });
    await page.waitForLoadState("networkidle");
    // The textures arrive a few frames after the ground.
    for (let frame = 0; frame < 6; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
    await page.screenshot(saveAs("walk"));
  } finally {
    await server.close();
    await game.remove();
  }
});

test("godot.jpg", async ({ page }) => {
  const game = await godotGame({ example: true });
  await spawnite(game, "build");
  await runEditor(game, "--import");
  const godot = await Godot.start(game, {
    renderer: "gl_compatibility",
    resolution: `${SIZE.width}x${SIZE.height}`,
  });
  try {
    const path = join(game.folder, "picture.png");
    expect(await godot.call("play")).toBe("");
    await godot.call("picture", path);
    await page.setContent(
      `<body style="margin: 0"><img style="display: block" src="data:image/png;base64,${readFileSync(path, "base64")}">`,
    );
    await page.screenshot(saveAs("godot"));
  } finally {
    await godot.stop();
    await game.remove();
  }
});
