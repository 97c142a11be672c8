import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixture.ts";

test.use({ map: { size: 512, regions: { camp: { center: [-200, -200], radius: 8 } } } });

test("Publish sets the area that is built in full detail, estimates the build, and makes it", async ({
  editor,
  page,
  game,
}) => {
  const form = page.getByRole("dialog");
  const manifest = join(game.folder, "public/terrain/manifest.json");
  await editor.button("Land").click();
  await editor.button("Publish…").click();
  await expect(form).toContainText("in full detail 100%");

  await page.getByRole("switch", { name: "Rectangle" }).click();
  const edges = { West: 10, East: 100, North: 20, South: 90 };
  for (const [side, metres] of Object.entries(edges)) await editor.type(side, metres);
  await page.getByRole("switch", { name: "camp" }).click();
  await editor.button("Set the area").click();
  // Two parts of the sixteen.
  await expect(form).toContainText("in full detail 12.5%");
  expect(game.read("field").publish).toEqual({
    rect: [
      [10, 20],
      [100, 90],
    ],
    regions: ["camp"],
  });
  expect(existsSync(manifest)).toBe(false);

  await editor.button("Build").click();
  await expect(editor.notice).toContainText("Built field into public/terrain");
  expect(existsSync(manifest)).toBe(true);
});
