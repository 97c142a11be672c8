import { existsSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";
import { PNG } from "pngjs";
import { Game } from "../fixtures/game.ts";

const FLAT = { size: 64 };
const MIDDLE = { x: 510, y: 230 };
const AROUND_MIDDLE = { x: 470, y: 180, width: 80, height: 70 };
const WEST = { x: 360, y: 230, width: 50, height: 50 };

const test = base.extend<{ game: Game }>({
  game: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("pageerror", ({ message }) => errors.push(message));
    page.on("console", (line) => /THREE|GL_INVALID|WebGL:/.test(line.text()) && errors.push(line.text()));
    const game = new Game();
    await game.start();
    await use(game);
    await game.remove();
    expect(errors).toEqual([]);
  },
});

async function open(page: Page, game: Game, map?: object) {
  if (map) game.write("field", map);
  await page.goto(game.url);
  await expect(page.getByRole("status")).toContainText("Saved");
  await expect(page.getByText("Loading the ground")).toBeHidden();
}

async function pixels(page: Page, clip: typeof WEST): Promise<Buffer> {
  await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
  );
  return PNG.sync.read(await page.screenshot({ clip })).data;
}

/** The share of colour values that differ by enough to see. */
async function changed(page: Page, clip: typeof WEST, before: Buffer): Promise<number> {
  const now = await pixels(page, clip);
  return now.filter((value, at) => Math.abs(value - before[at]) > 8).length / now.length;
}

function offsets(game: Game): number[] {
  const samples = game.read("field").terrain.height.flatMap((row) => row.split(" "));
  return samples.filter((sample) => sample !== ".").map(Number);
}

async function drag(page: Page) {
  await page.mouse.move(MIDDLE.x, MIDDLE.y);
  await page.mouse.down();
  await page.mouse.move(MIDDLE.x + 130, MIDDLE.y + 60, { steps: 4 });
}

test("a drag shows before the pointer lifts, and reaches the file after", async ({ page, game }) => {
  await open(page, game, FLAT);
  const before = await pixels(page, AROUND_MIDDLE);
  // The pointer rests outside the patch compared, so that the brush cursor is not what changes it.
  await drag(page);
  await expect.poll(() => changed(page, AROUND_MIDDLE, before)).toBeGreaterThan(0.05);
  await expect(page.getByRole("status")).toContainText("Unsaved");
  expect(game.read("field")).toEqual(FLAT);

  await page.mouse.up();
  await expect(page.getByRole("status")).toHaveText("Saved revision 1");
  expect(Math.max(...offsets(game))).toBeGreaterThan(0.3);
});

test("Escape takes a stroke back to the very pixels", async ({ page, game }) => {
  await open(page, game, FLAT);
  const before = await pixels(page, AROUND_MIDDLE);
  await drag(page);
  await expect.poll(() => changed(page, AROUND_MIDDLE, before)).toBeGreaterThan(0.05);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await page.mouse.move(100, 400);
  await expect.poll(async () => before.equals(await pixels(page, AROUND_MIDDLE))).toBe(true);
  expect(game.read("field")).toEqual(FLAT);
});

test("an edit over HTTP changes the pixels there and nowhere else, and its actor shows as text", async ({
  page,
  game,
}) => {
  await open(page, game, FLAT);
  const [middle, west] = [await pixels(page, AROUND_MIDDLE), await pixels(page, WEST)];
  await game.edit("field", { tool: "sculpt", at: [0, 0], radius: 8, height: 5, actor: "<i>agent</i>" });
  await expect.poll(() => changed(page, AROUND_MIDDLE, middle)).toBeGreaterThan(0.2);
  expect(await changed(page, WEST, west)).toBe(0);
  await expect(page.getByRole("contentinfo")).toContainText("<i>agent</i> raised");
});

test("paint by command shows there and nowhere else, and follows its material's tint", async ({
  page,
  game,
}) => {
  await open(page, game, FLAT);
  const [grass, west] = [await pixels(page, AROUND_MIDDLE), await pixels(page, WEST)];
  await game.edit("field", { tool: "paint", at: [0, 0], radius: 10, material: "snow" });
  await expect.poll(() => changed(page, AROUND_MIDDLE, grass)).toBeGreaterThan(0.3);
  await game.edit("field", { tool: "material", name: "snow", tint: "#ff0000" });
  const isRed = ([red, green, blue]: Buffer) => red > 2 * green && red > 2 * blue;
  await expect.poll(async () => isRed(await pixels(page, { ...MIDDLE, width: 1, height: 1 }))).toBe(true);
  expect(await changed(page, WEST, west)).toBe(0);
});

test("the page follows a renamed map, and says when it is deleted", async ({ page, game }) => {
  await open(page, game, FLAT);
  await fetch(new URL("/maps/field", game.url), { method: "PATCH", body: '{ "name": "lawn" }' });
  await expect(page).toHaveURL(/\?map=lawn$/);
  await expect(page.getByRole("status")).toContainText("Saved");
  await page.mouse.click(MIDDLE.x, MIDDLE.y);
  await expect.poll(() => game.read("lawn").revision).toBe(1);

  await fetch(new URL("/maps/lawn", game.url), { method: "DELETE" });
  await expect(page.getByRole("alert")).toContainText("This map was deleted");
  await page.getByRole("button", { name: "Map: lawn" }).click();
  await page.getByRole("menuitemradio", { name: "grid" }).click();
  await expect(page.getByRole("status")).toContainText("Saved");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("Ctrl lowers, and Flatten levels to the height typed", async ({ page, game }) => {
  await open(page, game, FLAT);
  await page.keyboard.down("Control");
  await expect(page.getByRole("radio", { name: "Lower" })).toBeChecked();
  await page.mouse.click(MIDDLE.x, MIDDLE.y);
  await page.keyboard.up("Control");
  await expect(page.getByRole("status")).toHaveText("Saved revision 1");
  expect(Math.min(...offsets(game))).toBeLessThan(0);

  await page.getByRole("radio", { name: "Flatten" }).click();
  await page.getByRole("textbox", { name: "Strength" }).fill("1");
  await page.getByRole("textbox", { name: "Level" }).fill("2.5");
  await page.mouse.click(MIDDLE.x, MIDDLE.y);
  await expect(page.getByRole("status")).toHaveText("Saved revision 2");
  expect(Math.max(...offsets(game))).toBe(2.5);
});

test("an empty folder opens the meadow, and the picker opens another map", async ({ page, game }) => {
  await open(page, game);
  await page.getByRole("button", { name: "Map: meadow" }).click();
  await page.getByRole("menuitemradio", { name: "grid" }).click();
  await expect(page).toHaveURL(/\?map=grid$/);
  await page.reload();
  await expect(page.getByRole("status")).toContainText("Saved");
  await expect(page.getByText("Loading the ground")).toBeHidden();
  await page.mouse.click(MIDDLE.x, MIDDLE.y);
  await expect.poll(() => existsSync(game.path("grid"))).toBe(true);
  expect(existsSync(game.path("meadow"))).toBe(false);
});

test("a broken file says where, and a moved base offers its two ways out", async ({ page, game }) => {
  await open(page, game, FLAT);
  await game.edit("field", { tool: "flatten", at: [7, 9], level: 3 });
  const edited = game.read("field");
  game.write("field", '{\n  "size": 64,\n<<<<<<< HEAD\n');
  await expect(page.getByRole("alert")).toContainText("line 3");

  game.write("field", { ...edited, hills: { amplitude: 8, wavelength: 20, detail: 0 } });
  await expect(page.getByRole("button", { name: "Move my edits with the ground" })).toBeVisible();
  await page.getByRole("button", { name: "Keep my heights" }).click();
  await expect(page.getByRole("alert")).toBeHidden();
  expect(await game.heightAt("field", 7, 9)).toBe(3);
});

test("a stroke that cannot be saved is kept until it can", async ({ page, game }) => {
  await open(page, game, FLAT);
  await drag(page);
  await expect(page.getByRole("contentinfo")).toContainText(/height 0*[1-9]/);
  game.write("field", "{");
  await page.mouse.up();
  await expect(page.getByText("Your stroke is not saved")).toBeVisible();
  game.write("field", FLAT);
  await expect(page.getByRole("alert")).toHaveCount(1);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("status")).toContainText("Saved");
  expect(Math.max(...offsets(game))).toBeGreaterThan(0.3);
});

test("the page says when the daemon is gone, and saves the stroke in hand once it is back", async ({
  page,
  game,
}) => {
  await open(page, game, FLAT);
  await drag(page);
  await game.stop("SIGKILL");
  await expect(page.getByRole("status")).toContainText("reconnecting");
  await page.mouse.up();
  await game.start();
  await expect(page.getByRole("status")).toHaveText("Saved revision 1");
  expect(Math.max(...offsets(game))).toBeGreaterThan(0.3);
});

test("undo and redo take this browser's strokes alone, after a reload too, and a refusal says why", async ({
  page,
  game,
}) => {
  await open(page, game, FLAT);
  await drag(page);
  await page.mouse.up();
  await page.keyboard.press("Control+z");
  await expect(page.getByRole("status")).toHaveText("Saved revision 2");
  expect((await game.heights("field")).some((height) => height !== 0)).toBe(false);
  await page.keyboard.press("Control+Shift+Z");
  await expect(page.getByRole("status")).toHaveText("Saved revision 3");
  expect(Math.max(...offsets(game))).toBeGreaterThan(0.3);

  await game.edit("field", { tool: "sea", level: -3, actor: "agent" });
  await open(page, game);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("status")).toHaveText("Saved revision 5");
  expect((await game.heights("field")).some((height) => height !== 0)).toBe(false);
  expect(game.read("field").sea).toBe(-3);
  await page.getByRole("button", { name: "Redo" }).click();
  await expect(page.getByRole("status")).toHaveText("Saved revision 6");

  await game.edit("field", { tool: "sculpt", all: true, height: 1, actor: "agent" });
  await page.keyboard.press("Meta+z");
  await expect(page.locator(".notice")).toContainText("agent");
  await expect(page.getByRole("status")).toHaveText("Saved revision 7");
});
