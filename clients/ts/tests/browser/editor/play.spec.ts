import { execFileSync } from "node:child_process";
import type { Page } from "@playwright/test";
import { binary } from "../../fixtures/game.ts";
import { FIELD } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

/** Its south face is at z -4. */
const CRATE = { kind: "box", position: [0, -6], scale: 4 };

test.use({ map: { ...FIELD, props: { crate: CRATE } } });

const shownHeight = async (page: Page) =>
  Number((await page.getByRole("contentinfo").textContent()).match(/height (-?[\d.]+)/)[1]);

/** Jumps and lands. It looks at each frame, since a jump is brief. */
async function jump(page: Page): Promise<void> {
  const floor = await shownHeight(page);
  await page.keyboard.down("Space");
  await page.waitForFunction(
    (least) => Number(document.querySelector("footer").textContent.match(/height ([\d.]+)/)?.[1]) > least,
    floor + 0.6,
  );
  await page.keyboard.up("Space");
  await expect.poll(() => shownHeight(page), { intervals: [100] }).toBeCloseTo(floor, 1);
}

test("a character jumps, collides and falls on unsaved ground, and Escape gives the editor back", async ({
  editor,
  page,
  game,
}) => {
  const bar = page.getByRole("contentinfo");
  const hasPhysics = () =>
    page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => /rapier/.test(name)));
  await game.edit("field", {
    tool: "holes",
    rect: [
      [4, -30],
      [30, 30],
    ],
  });
  await editor.pad([0, 0], 2);
  await editor.expectHeight([0, 0], 2);
  expect(await hasPhysics()).toBe(false);
  await editor.click([0, 0], "right");
  await editor.row("Play from here").click();
  await expect(bar).toContainText(/Jump.*height 2\.0\d m/);
  await jump(page);
  expect(await hasPhysics()).toBe(true);

  // The view looks north, at the crate, which stops the character its own radius away.
  await page.keyboard.down("w");
  await expect(bar).toContainText("z -3.6");
  // A jump lasts long enough to have walked 3 m.
  await jump(page);
  await expect(bar).toContainText("z -3.6");
  await page.keyboard.up("w");
  // The camera has followed, so the orange figure is still in the middle.
  const [red, green, blue] = await editor.pixels([0, 4], 2);
  expect(red).toBeGreaterThan(1.3 * Math.max(green, blue));

  await page.keyboard.down("d");
  await expect(editor.notice).toContainText("You fell");
  await page.keyboard.up("d");
  expect(game.sample("height", [0, 0])).toBe(".");
  await page.keyboard.press("Control+s");
  await expect.poll(() => game.sample("height", [0, 0])).not.toBe(".");
  await page.keyboard.press("Escape");
  await expect(editor.radio("Flatten")).toBeChecked();
  await editor.expectHeight([0, 0], 2);
});

test("spawnite play from-here plays another map in the open editor, and so does its link", async ({
  editor,
  page,
  game,
}) => {
  const bar = page.getByRole("contentinfo");
  const spawnite = (line: string) =>
    execFileSync(binary("spawnite"), [...line.split(" "), "--game", game.folder], { encoding: "utf8" });
  // The spot is inside a crate on the east edge, so the character starts on top of that.
  game.write("ledge", { size: 16, props: { crate: { kind: "box", position: [7, -4], scale: 3 } } });
  await game.edit("ledge", { tool: "fill", all: true, level: 5 });
  const [said, link] = spawnite("play from-here --at 7,-4 --map ledge --no-open").split("\n");
  expect(said).toContain("editor to play ledge");
  await expect(bar).toContainText(/Jump.*x 7\.0 z -4\.0 height 8\.0\d m/);
  await page.keyboard.down("d");
  await expect(editor.notice).toContainText("You fell");
  await page.keyboard.up("d");
  await expect(bar).toContainText(/height 8\.0\d m/);
  await editor.button("Stop playing").click();
  await expect(editor.status).toHaveText("Saved");

  await page.goto(`${game.editorUrl}/${new URL(link).search}&quality=minimum`);
  await expect(bar).toContainText(/Jump.*x 7\.0 z -4\.0 height 8\.0\d m/);
});

test("a hidden prop is not in the character's way", async ({ editor, page }) => {
  const bar = page.getByRole("contentinfo");
  await editor.button("Entities").click();
  await editor.entity("crate").click();
  await editor.button("Hide").click();
  await editor.button("Deselect").click();
  await editor.click([0, 0], "right");
  await editor.row("Play from here").click();
  await expect(bar).toContainText(/Jump.*height 0\.0\d m/);
  await page.keyboard.down("w");
  await expect(bar).toContainText(/z -([5-9]|\d\d)\.\d/);
});
