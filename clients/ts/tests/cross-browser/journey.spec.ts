import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { PNG } from "pngjs";
import { EditedGame } from "../browser/editor/fixture.ts";
import { chromium, type Driver, firefox, VIEWPORT, webkit } from "./drivers.ts";

/** It has all that the renderer draws, and is seen from near enough for grass. */
const SHORE = {
  seed: 3,
  size: 96,
  sea: -1,
  hills: { amplitude: 4, wavelength: 50, detail: 0.3 },
  scatter: { treeRound: 0.4, treeTall: 0.4, bushRound: 0.5, rockBoulder: 0.5, grassTuft: 0.7 },
  views: { overview: { eye: [0, 14, 26], target: [0, 0, 0] } },
};
/** The part of the page that shows only the map. */
const VIEW = { x: 390, y: 60, width: 700, height: 600 };
const PAGE = { x: 0, y: 0, ...VIEWPORT };
/** Of 255, on average. Fonts and antialiasing differ by less, and ground that has lost its texture by more. */
const MOST_DIFFERENCE = 4;

const WATCH_FOR_FAULTS = `(() => {
  const [{ error }, faults] = [console, (window.faults = [])];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
  console.error = (...words) => [faults.push(words.join(" ")), error(...words)];
})()`;

class Editor {
  readonly #driver: Driver;

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  async open(url: string, quality = "high"): Promise<void> {
    await this.#driver.open(`${url}/?quality=${quality}`);
    await this.#driver.evaluate(WATCH_FOR_FAULTS);
    await this.expectStatus("Saved");
  }

  async expectStatus(text: string): Promise<void> {
    await expect
      .poll(() => this.#driver.evaluate(`document.querySelector("[role=status]")?.textContent`))
      .toBe(text);
  }

  /** Clicks the control with this role and name. */
  async press(role: string, name: string): Promise<void> {
    const control = `[...document.querySelectorAll("[role=${role}], ${role}")]
      .find((it) => [it.ariaLabel, ...[it, ...it.children].map((part) => part.textContent)].includes("${name}"))`;
    await expect.poll(() => this.#driver.evaluate(`${control} !== undefined`), name).toBe(true);
    await this.#driver.evaluate(`${control}.scrollIntoView({ block: "nearest" })`);
    await this.#dragOver(control, [[0.5, 0.5]]);
  }

  /** Through shares of the view's width and height. */
  drag(...path: number[][]): Promise<void> {
    return this.#dragOver(`document.querySelector("[role=application]")`, path);
  }

  async #dragOver(element: string, path: number[][]): Promise<void> {
    const box = (await this.#driver.evaluate(`${element}.getBoundingClientRect().toJSON()`)) as DOMRect;
    const [first, ...rest] = path.map(([across, down]) => ({
      type: "pointerMove" as const,
      x: Math.round(box.x + across * box.width),
      y: Math.round(box.y + down * box.height),
    }));
    await this.#driver.mouse([first, { type: "pointerDown" }, ...rest, { type: "pointerUp" }]);
  }
}

/** Sculpts, fills, places two props, undoes one, saves and reloads. `look` is given the page at three moments. */
async function journey(
  driver: Driver,
  look: (moment: string, driver: Driver) => Promise<void>,
): Promise<void> {
  const [game, editor] = [new EditedGame(), new Editor(driver)];
  const expectStep = async (summary: RegExp) => {
    const drafts = async () => (await (await fetch(new URL("/maps/field/drafts", game.url))).json()).drafts;
    await expect.poll(async () => (await drafts())[0]?.undo).toMatch(summary);
  };
  try {
    game.write("field", SHORE);
    await game.serve();
    // WebKit hides that it draws in software, and would draw without rest for the wind.
    await editor.open(game.editorUrl, "minimum");
    await editor.press("button", "Dismiss the hint");
    await editor.press("button", "Settings");
    await editor.press("label", "Pause effects");
    await editor.open(game.editorUrl);
    await look("opened", driver);

    await editor.press("radio", "Sculpt");
    await editor.drag([0.3, 0.5], [0.35, 0.5], [0.4, 0.5]);
    await expectStep(/raised/);
    // A brush dabs by the clock, so what is left for the pictures is made by tools that do not.
    await driver.pressWithControl("z");
    await editor.expectStatus("Saved");
    await editor.press("radio", "Ramp");
    await editor.drag([0.2, 0.4], [0.3, 0.5], [0.4, 0.6]);
    await expectStep(/ramp/);
    await editor.press("tab", "Paint");
    await editor.press("radio", "Fill");
    await editor.press("radio", "sand");
    await editor.drag([0.6, 0.6], [0.7, 0.65], [0.85, 0.75]);
    await expectStep(/sand/);
    await driver.pressWithControl("3");
    await editor.press("radio", "box");
    await editor.drag([0.45, 0.75]);
    await expectStep(/box/);
    await editor.drag([0.25, 0.75]);
    await expectStep(/box-2/);
    // The pointer is still over the ground, though it has not moved since the click.
    expect(await driver.evaluate(`document.querySelector("footer").textContent`)).toContain("height");
    await driver.pressWithControl("z");
    await expectStep(/box(?!-2)/);
    await editor.expectStatus("Unsaved");
    await driver.pressWithControl("s");
    await editor.expectStatus("Saved");

    const { terrain, props } = game.read("field");
    expect(Object.keys(props)).toEqual(["box"]);
    expect(Object.values(terrain.palette)).toContain("sand");
    expect(terrain.height.join(" ")).toMatch(/[1-9]/);
    await driver.pressWithControl("2");
    await look("saved", driver);
    expect(await driver.evaluate("faults")).toEqual([]);

    await editor.open(game.editorUrl);
    await look("reloaded", driver);
    expect(await driver.evaluate("faults")).toEqual([]);
  } finally {
    await driver.close();
    await game.remove();
  }
}

/** The larger of the mean differences over the page and over the view. */
function difference(one: PNG, other: PNG): number {
  expect([one.width, one.height]).toEqual([VIEWPORT.width, VIEWPORT.height]);
  const means = [PAGE, VIEW].map(({ x, y, width, height }) => {
    let sum = 0;
    for (let row = y; row < y + height; row++) {
      const first = 4 * (row * one.width + x);
      for (let at = first; at < first + 4 * width; at++) sum += Math.abs(one.data[at] - other.data[at]);
    }
    return sum / (3 * width * height);
  });
  return Math.max(...means);
}

async function shoot(driver: Driver, name: string): Promise<PNG> {
  const picture = await driver.screenshot();
  writeFileSync(join(test.info().project.outputDir, `${name}.png`), picture);
  return PNG.sync.read(picture);
}

const inChromium = (moment: string) =>
  PNG.sync.read(readFileSync(join(test.info().project.outputDir, `${moment}-chromium.png`)));

test("Chromium makes the journey, and sets the pictures for the others", async ({ page }) => {
  await journey(await chromium(page), async (moment, driver) => {
    await page.waitForLoadState("networkidle");
    let last = await shoot(driver, `${moment}-chromium`);
    await expect(async () => {
      const before = last;
      last = await shoot(driver, `${moment}-chromium`);
      expect(difference(last, before)).toBe(0);
    }).toPass({ intervals: [1500] });
  });
});

for (const [name, start] of Object.entries({ firefox, webkit })) {
  test(`${name} makes the journey, and looks as Chromium does`, async () => {
    const driver = await start();
    await journey(driver, async (moment) => {
      const apart = async () => difference(await shoot(driver, `${moment}-${name}`), inChromium(moment));
      await expect
        .configure({ soft: true })
        .poll(apart, { message: moment, timeout: 40_000 })
        .toBeLessThan(MOST_DIFFERENCE);
      console.log(`${name} ${driver.version}, ${moment}: differs by ${(await apart()).toFixed(1)} of 255`);
    });
  });
}
