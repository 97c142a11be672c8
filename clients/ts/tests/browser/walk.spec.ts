import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { preview } from "vite";
import { binary, Game } from "../fixtures/game.ts";
import { install } from "../fixtures/install.ts";

test("examples/walk, built and served under a subpath with no daemon, stands on the height that query gave", async ({
  page,
}) => {
  const game = new Game();
  const env = { ...process.env, SPAWNITED: binary("spawnited"), SPAWNITE_PORT: "0" };
  const run = (program: string, ...words: string[]) =>
    execFileSync(program, words, { cwd: game.folder, env, encoding: "utf8" });
  cpSync(join(import.meta.dirname, "../../../../examples/walk"), game.folder, { recursive: true });
  const server = await preview({
    root: game.folder,
    configFile: false,
    base: "/games/walk/",
    preview: { host: "127.0.0.1", port: 0 },
  });
  try {
    run(binary("spawnite"), "init");
    install(game.folder);
    await game.start();
    const [x, z] = game.read("island").props.start.position;
    await game.edit("island", { tool: "sculpt", at: [x, z], radius: 20, height: 1.5 });
    const height = await game.heightAt("island", x, z);
    await game.stop();

    run(process.execPath, "node_modules/vite/bin/vite.js", "build", "--logLevel", "error");
    expect(game.address()).toBeUndefined();
    const assets = join(game.folder, "dist/assets");
    for (const script of readdirSync(assets).filter((name) => name.endsWith(".js"))) {
      expect(readFileSync(join(assets, script), "utf8").match(/WebSocket|__spawnite/)?.[0]).toBeUndefined();
    }

    const failures = [];
    page.on("pageerror", ({ message }) => failures.push(message));
    // The second visit finds its scripts unchanged.
    page.on("response", (reply) => reply.ok() || reply.status() === 304 || failures.push(reply.url()));
    await page.setViewportSize({ width: 120, height: 80 });
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page.locator("#where")).toContainText("camp");
    const shown = (await page.locator("#where").textContent()).match(/([\d.]+) m/)[1];
    expect(Math.abs(Number(shown) - height)).toBeLessThan(0.006);
    await expect(page.locator("#team")).toHaveText("Team red");
    await expect(page.locator("#message")).toBeHidden();
    await page.goto(`${server.resolvedUrls.local[0]}?team=blue`);
    await expect(page.locator("#team")).toHaveCSS("background-color", "rgb(24, 100, 171)");
    await expect(page.locator("#message")).toHaveText("You have reached the lookout.");
    expect(failures).toEqual([]);
    await page.close();

    const onServer = `const { loadMap } = await import("@spawnite/runtime/server");
      console.log("%j", (await loadMap("island")).heightAt(${x}, ${z}));`;
    expect(Number(run(process.execPath, "--input-type=module", "--eval", onServer))).toBeCloseTo(height, 3);
  } finally {
    await server.close();
    await game.remove();
  }
});
