import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { PNG } from "pngjs";
import { build, preview } from "vite";
import { Game } from "../fixtures/game.ts";

/** Builds the viewer's page, and serves it until `close`. */
export async function serveViewer() {
  const outDir = mkdtempSync(join(tmpdir(), "spawnite-viewer-"));
  const config = {
    root: import.meta.dirname,
    configFile: false as const,
    logLevel: "error" as const,
    build: { outDir, minify: false, chunkSizeWarningLimit: 4000 },
    preview: { host: "127.0.0.1", port: 0 },
  };
  await build(config);
  const server = await preview(config);
  return {
    url: new URL(server.resolvedUrls.local[0]).origin,
    async close() {
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}

/** A page that draws one of a game's maps. */
export class Viewer {
  readonly game = new Game();
  readonly page: Page;
  /** What the page threw, and what three.js or WebGL complained of. */
  readonly errors: string[] = [];
  readonly #url: string;

  constructor(page: Page, url: string) {
    [this.page, this.#url] = [page, url];
    page.on("pageerror", ({ message }) => this.errors.push(message));
    page.on("console", (line) => {
      if (/THREE|GL_INVALID|WebGL:/.test(line.text())) this.errors.push(line.text());
    });
  }

  /** Starts the daemon, unless it runs. */
  async start(): Promise<void> {
    if (!this.game.url) await this.game.start(["--allow-origin", this.#url]);
  }

  /** `options` takes `quality` and the `grass` hook's GLSL, and `antialias` and `motion` to turn those on. */
  async open(map: string, view: object, options: Record<string, string> = {}): Promise<void> {
    await this.start();
    const query = new URLSearchParams({ daemon: this.game.url, map, quality: "high", ...options });
    await this.page.goto(`${this.#url}/?${query}`);
    await this.look(view);
  }

  async look(view: object): Promise<void> {
    await this.page.evaluate((view) => viewer.look(view), view);
  }

  async pixelOf(spot: number[]): Promise<[number, number]> {
    return this.page.evaluate((spot) => viewer.pixelOf(spot), spot);
  }

  /** Puts a file in the game's public folder. */
  publish(name: string, content: Buffer | string): void {
    mkdirSync(join(this.game.folder, "public"), { recursive: true });
    writeFileSync(join(this.game.folder, "public", name), content);
  }

  /** Sets the effects clock, and draws. */
  async pictureAt(seconds: number): Promise<PNG> {
    await this.page.evaluate((seconds) => Object.assign(viewer.ground.clock, { seconds }), seconds);
    return this.picture();
  }

  async loseAndRestoreContext(): Promise<void> {
    await this.page.evaluate(async () => {
      const { renderer } = viewer;
      const once = (name: string) =>
        new Promise((heard) => renderer.domElement.addEventListener(name, heard));
      renderer.forceContextLoss();
      await once("webglcontextlost");
      setTimeout(() => renderer.forceContextRestore());
      await once("webglcontextrestored");
    });
    // Three logs the loss.
    this.errors.length = 0;
  }

  async png(): Promise<Buffer> {
    return Buffer.from(await this.page.evaluate(() => viewer.picture()), "base64");
  }

  async picture(): Promise<PNG> {
    return PNG.sync.read(await this.png());
  }
}
