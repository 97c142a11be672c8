import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixture.ts";

// Just over the area that one request may work on.
test.use({
  map: { size: [65_536, 1280], sea: -9, props: { tower: { kind: "marker", position: [-31_000, 200] } } },
});

test("a 65,536 map is flown over, sculpted 30 km out, and moved to region files and back", async ({
  editor,
  page,
  game,
}) => {
  const [spot, regions] = [page.getByRole("contentinfo"), join(game.folder, "src/maps/field.regions")];
  await expect(editor.radio("grass")).toContainText("~100%");

  await editor.goTo("30000, -300");
  await editor.point([0, 0]);
  await expect(spot).toContainText("x 30000.0 z -300.0");
  await editor.pad([0, 0], 5);
  await editor.save();
  await expect(editor.notice).toContainText("src/maps/field.regions/");
  expect(await game.heightAt("field", 30_000, -300)).toBe(5);
  await expect(page.getByRole("progressbar", { name: "Loading detail", includeHidden: true })).toHaveCount(0);
  await editor.expectHeight([0, 0], 5);

  await editor.hold("Sculpt", "Erode");
  await editor.button("Whole map").click();
  await expect(editor.notice).toContainText("GiB");
  await expect(editor.status).toHaveText("Saved");

  await editor.button("Land").click();
  await expect(editor.radio("Region files")).toBeChecked();
  await editor.radio("One file").click();
  await expect(editor.radio("One file")).toBeChecked();
  expect(existsSync(regions)).toBe(false);
  await editor.radio("Region files").click();
  await expect.poll(() => existsSync(regions)).toBe(true);

  const minimap = page.getByRole("region", { name: "Minimap" });
  await minimap.locator(".minimap-picture").click({ position: { x: 44, y: 8 } });
  await expect(minimap.getByRole("img")).toHaveAccessibleName(/x -16\d{3},/);
  await editor.goTo("tow");
  await expect(minimap.getByRole("img")).toHaveAccessibleName(/x -3(09|10)\d\d, z [12]\d\d/);
});
