import { FIELD } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

test.use({ map: FIELD });

test("a painted mask shows on the ground, and keeps a biome to itself", async ({ editor, page, game }) => {
  await page.keyboard.press("c");
  await page.keyboard.press("5");
  await page.getByRole("textbox", { name: "Name" }).fill("dry");
  await page.keyboard.press("Enter");
  await editor.type("Strength", 1);
  const bare = await editor.pixels([-14, 0]);
  await editor.drag([-20, 0], [0, 0]);
  await expect.poll(() => editor.changed([-14, 0], bare)).toBeGreaterThan(0.05);
  await expect(editor.button("dry")).toBeVisible();

  await page.keyboard.press("4");
  await page.getByRole("switch", { name: "Mask" }).click();
  await editor.button("Add a condition").click();
  await editor.row("In mask").click();
  await editor.button("Add a condition").click();
  await editor.row("Lower than").click();
  await editor.button("Soften “Lower than”").click();
  await expect(editor.notice).toContainText("Mask: lower than 3 to 7 m, in the mask dry");
  await editor.drag([-10, -20], [-10, 20]);
  await editor.save();

  const shares = [0, 15].map((z) => game.sample("biomes.desert", [-10, z]));
  expect([game.sample("masks.dry", [-10, 0]), ...shares]).toEqual(["1", "1", "."]);
});
