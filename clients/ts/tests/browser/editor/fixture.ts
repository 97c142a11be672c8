import { join } from "node:path";
import { type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { preview } from "vite";
import { expandRow } from "../../../client/src/mirror/grid-patch.ts";
import { proxyTo } from "../../../editor/vite.config.ts";
import { Game } from "../../fixtures/game.ts";
import { drawOnDemand } from "./drawing.ts";
import { EditorPage, FIELD } from "./editor-page.ts";

/** A game whose editor is the daemon's own or, with SPAWNITE_EDITOR=dist, the last `npm run build`. */
export class EditedGame extends Game {
  editorUrl = "";
  #flags: string[] = [];
  #closeServer = async () => {};

  override start(): Promise<void> {
    return super.start(this.#flags);
  }

  async serve(): Promise<void> {
    await this.start();
    this.editorUrl = new URL(this.url).origin;
    if (process.env.SPAWNITE_EDITOR !== "dist") return;
    const root = join(import.meta.dirname, "../../../editor");
    const options = { host: "127.0.0.1", port: 0, proxy: proxyTo(this.url) };
    const server = await preview({ root, configFile: false, logLevel: "silent", preview: options });
    this.#closeServer = () => server.close();
    this.editorUrl = new URL(server.resolvedUrls.local[0]).origin;
    this.#flags = ["--allow-origin", this.editorUrl];
    await this.stop();
    await this.start();
  }

  override async remove(): Promise<void> {
    await super.remove();
    await this.#closeServer();
  }

  /** One sample of a grid in the file of `field`, at a point or in the cell to its south-east. */
  sample(grid: string, [x, z]: number[]): string {
    const rows = grid.split(".").reduce((table, key) => table?.[key], this.read("field").terrain);
    return rows ? expandRow(rows[z + FIELD.size / 2])[x + FIELD.size / 2] : ".";
  }

  /** Waits for a step to be a draft's latest. The page shows a stroke before its draft holds it. */
  async expectDrafted(summary: string): Promise<void> {
    const latest = async () => {
      const { drafts } = await (await fetch(new URL("/maps/field/drafts", this.url))).json();
      return drafts.map(({ undo }) => undo);
    };
    await expect.poll(latest).toContainEqual(expect.stringContaining(summary));
  }

  paintAt(spot: number[]): string | undefined {
    return this.read("field").terrain?.palette?.[this.sample("paint", spot)];
  }
}

/** An init script. A blank page has no storage. */
function dismissHint(): void {
  if (location.protocol !== "http:" || localStorage.getItem("spawnite.settings")) return;
  localStorage.setItem("spawnite.settings", JSON.stringify({ state: { firstRunHint: false }, version: 0 }));
}

interface Fixtures {
  /** The game's one map, `field`. With null, the game has none. */
  map: object | null;
  /** Draws every frame, for a test of GL errors. Otherwise only those that `editor.pixels` looks at are drawn. */
  drawsEveryFrame: boolean;
  /** Leaves the first-run hint up. */
  isFirstRun: boolean;
  game: EditedGame;
  /** Already open. */
  editor: EditorPage;
  /** Opens the editor in a browser that shares nothing with the first. */
  openAnother(options?: BrowserContextOptions): Promise<EditorPage>;
  watch(page: Page): Promise<Page>;
}

export const test = base.extend<Fixtures>({
  map: [FIELD, { option: true }],
  drawsEveryFrame: [false, { option: true }],
  isFirstRun: [false, { option: true }],
  game: async ({ map }, use) => {
    const game = new EditedGame();
    if (map) game.write("field", map);
    await game.serve();
    await use(game);
    await game.remove();
  },
  watch: async ({ drawsEveryFrame, isFirstRun }, use) => {
    const errors: string[] = [];
    await use(async (page) => {
      if (!drawsEveryFrame) await page.context().addInitScript(drawOnDemand);
      if (!isFirstRun) await page.context().addInitScript(dismissHint);
      page.on("pageerror", ({ message }) => errors.push(message));
      page.on("console", (line) => {
        const isFault =
          /THREE|GL_INVALID|WebGL:/.test(line.text()) && !/context.(lost|restored)/i.test(line.text());
        if (isFault) errors.push(line.text());
      });
      return page;
    });
    expect(errors).toEqual([]);
  },
  editor: async ({ page, game, watch }, use) => {
    const editor = new EditorPage(await watch(page), game.editorUrl);
    await editor.open();
    await use(editor);
  },
  openAnother: async ({ browser, game, watch }, use) => {
    const pages: Page[] = [];
    await use(async (options) => {
      const page = await browser.newPage(options);
      const editor = new EditorPage(await watch(page), game.editorUrl);
      pages.push(page);
      await editor.open();
      return editor;
    });
    for (const page of pages) await page.close();
  },
  // Small, since the ground is drawn in software.
  viewport: { width: 860, height: 520 },
  deviceScaleFactor: 0.5,
});

export { expect };
