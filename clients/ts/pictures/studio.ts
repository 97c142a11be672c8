import { join } from "node:path";
import type { Game } from "../tests/fixtures/game.ts";
import type { Viewer } from "../tests/viewer/viewer.ts";

const QUALITY = 80;

/** The options of a screenshot that becomes one of the docs' images. */
export const saveAs = (name: string) => ({
  path: join(import.meta.dirname, "../../../docs/images", `${name}.jpg`),
  quality: QUALITY,
});

export async function addMap(game: Game, request: object): Promise<void> {
  const reply = await fetch(new URL("/maps", game.url), { method: "POST", body: JSON.stringify(request) });
  if (!reply.ok) throw new Error(await reply.text());
}

/** Views of maps, as a game would draw them, side by side in one image. */
export class Sheet {
  readonly #view: Viewer;
  readonly #size: { width: number; height: number };
  readonly #figures: string[] = [];

  /** `width` and `height` are those of one view. */
  constructor(view: Viewer, width: number, height: number) {
    [this.#view, this.#size] = [view, { width, height }];
  }

  async add(map: string, camera: object, label = ""): Promise<void> {
    const { width, height } = this.#size;
    // Drawn larger and scaled down, which smooths the ground's shading as well as its edges.
    await this.#view.page.setViewportSize({ width: 1.5 * width, height: 1.5 * height });
    await this.#view.open(map, camera, { antialias: "" });
    const png = (await this.#view.png()).toString("base64");
    this.#figures.push(
      `<figure><img src="data:image/png;base64,${png}"><figcaption>${label}</figcaption></figure>`,
    );
  }

  async save(name: string, columns = 1): Promise<void> {
    const { page } = this.#view;
    const { width, height } = this.#size;
    await page.goto("about:blank");
    await page.setContent(`<style>
      main { display: inline-grid; grid-template-columns: repeat(${columns}, ${width}px); gap: 2px }
      figure { position: relative; margin: 0 }
      img { display: block; width: ${width}px; height: ${height}px }
      figcaption { position: absolute; inset: 8px auto auto 8px; padding: 3px 9px; border-radius: 5px;
        background: #000a; color: #fff; font: 600 17px sans-serif }
      figcaption:empty { display: none }
    </style><main>${this.#figures.join("")}</main>`);
    await page.locator("main").screenshot(saveAs(name));
  }
}
