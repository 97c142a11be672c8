import { expectAccessible } from "./accessibility.ts";
import { FIELD } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

const props = {
  spawn: { kind: "marker", position: [-10, -12] },
  flag: { kind: "marker", position: [10, -12] },
};
test.use({ map: { ...FIELD, props }, isFirstRun: true, reducedMotion: "reduce" });

test("a newcomer sculpts through the hint, works by the palette, and adds a requirement that then breaks", async ({
  editor,
  page,
  game,
}) => {
  const choose = async (text: string) => {
    await page.getByRole("combobox").fill(text);
    await page.keyboard.press("Enter");
  };
  const run = async (text: string) => {
    await page.keyboard.press("Control+k");
    await choose(text);
  };
  const hint = page.getByRole("region", { name: "Getting started" });

  await editor.button("Search").click();
  await page.keyboard.type("terr");
  await expect(page.getByRole("option", { selected: true })).toHaveText(
    ["Terrace", "Shape tool", "1"].join(""),
  );
  await page.keyboard.press("Escape");
  await expect(editor.button("Search")).toBeFocused();

  await run("sculpt");
  await expect(page.getByRole("application")).toBeFocused();
  const card = await hint.boundingBox();
  await page.mouse.click(card.x + card.width / 2, card.y + card.height / 2);
  await game.expectDrafted("raised");
  await editor.button("Dismiss the hint").click();
  await expect(hint).toBeHidden();
  await run("getting st");
  await expect(hint).toBeVisible();
  await editor.button("Dismiss the hint").click();
  expect(await page.evaluate(() => localStorage["spawnite.settings"])).toContain('"firstRunHint":false');

  await run("can see");
  await editor.button("From: choose").click();
  await choose("spawn");
  await editor.button("To: choose").click();
  await choose("flag");
  await editor.button("Add").click();
  await expect(
    page.getByRole("listitem", { name: "spawn-sees-flag" }).getByRole("img", { name: "Holds" }),
  ).toBeVisible();

  const before = await editor.pixels([-5, -12], 8);
  await game.edit("field", { tool: "flatten", at: [0, -12], radius: 3, level: 6, actor: "agent" });
  await expect(editor.notice).toContainText("“spawn-sees-flag” no longer holds.");
  await expect(editor.button("Checks, 1 failing")).toBeVisible();
  const isRed = (pixels: Buffer) => pixels.some((red, at) => at % 4 === 0 && red > pixels[at + 1] + 80);
  expect([isRed(before), isRed(await editor.pixels([-5, -12], 8))]).toEqual([false, true]);
  await page.keyboard.press("Control+k");
  await expectAccessible(page);
});
