import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Browser } from "@playwright/test";
import { expect, test } from "../../tests/browser/editor/fixture.ts";

process.env.SPAWNITE_BIN_DIR ??= join(import.meta.dirname, "../../../../target/release");

const SIZE = 65_536;
const SIDE = 10;
const TARGET_MIB = 1024;
/** The most that the last quarter's peak may be of the first half's. */
const LEVEL = 1.15;
const LAND = {
  size: SIZE,
  seed: 7,
  sea: -200,
  hills: { amplitude: 120, wavelength: 1500, detail: 0.4 },
  scatter: { treeRound: 0.25, treeTall: 0.15, bushRound: 0.4, rockBoulder: 0.15, grassTuft: 0.7 },
};
/** To and fro over all of the map, so that no place shares fine ground with another. */
const PLACES = Array.from({ length: SIDE * SIDE }, (_, at) => {
  const row = Math.floor(at / SIDE);
  const column = row % 2 === 0 ? at % SIDE : SIDE - 1 - (at % SIDE);
  return [column, row].map((index) => Math.round(((index + 0.5) / SIDE - 0.5) * SIZE));
});

function residentMib(pids: number[]): number {
  const kibibytes = execFileSync("ps", ["-o", "rss=", "-p", pids.join()], { encoding: "utf8" });
  return kibibytes.split("\n").reduce((sum, line) => sum + Number(line), 0) / 1024;
}

async function pidsOf(browser: Browser, type: string): Promise<number[]> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return processInfo.filter((it) => it.type === type).map(({ id }) => id);
}

test.use({ map: LAND });

test("flying across a 65,536 map while sculpting in 100 places", async ({ browser, page, editor, game }) => {
  test.setTimeout(3_600_000);
  const pids = {
    "The daemon": [game.address().pid],
    "The page": await pidsOf(browser, "renderer"),
    "The browser's software GPU": await pidsOf(browser, "GPU"),
  };
  const samples = Object.values(pids).map((): number[] => []);
  const sharp = async () => {
    await page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
    await expect(page.locator(".ground-progress")).toHaveCount(0, { timeout: 300_000 });
  };
  await editor.hold("Sculpt", "Sculpt");
  for (const [at, [x, z]] of PLACES.entries()) {
    const before = await game.heightAt("field", x, z);
    await editor.goTo(`${x}, ${z}`);
    await sharp();
    await editor.drag([0, 0], [0.5, 0]);
    await editor.save();
    expect(await game.heightAt("field", x, z), `at ${x}, ${z}`).toBeGreaterThan(before);
    // On for some hundreds of metres, so that windows also slide.
    for (let step = 0; step < 4; step++) await page.keyboard.press("w");
    await sharp();
    await page.evaluate(() => globalThis.drawLatestFrame());
    for (const [index, ids] of Object.values(pids).entries()) samples[index].push(residentMib(ids));
    if (at % SIDE === SIDE - 1)
      console.log(`${at + 1} places: ${samples.map((it) => it[at].toFixed(0)).join(", ")} MiB`);
  }

  console.log(
    `| Peak memory of | Places 1–25 | 26–50 | 51–75 | 76–100 | Level, and under ${TARGET_MIB} MiB |`,
  );
  console.log("|---|---|---|---|---|---|");
  for (const [index, name] of Object.keys(pids).entries()) {
    const peaks = [0, 25, 50, 75].map((first) => Math.max(...samples[index].slice(first, first + 25)));
    const isMet = Math.max(...peaks) < TARGET_MIB && peaks[3] < LEVEL * Math.max(peaks[0], peaks[1]);
    console.log(
      `| ${name} | ${peaks.map((it) => `${it.toFixed(0)} MiB`).join(" | ")} | ${isMet ? "met" : "**missed**"} |`,
    );
  }
});
