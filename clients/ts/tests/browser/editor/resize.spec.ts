import { expect, test } from "./fixture.ts";

test("a map grows and is cropped by side, under a camera and unsaved work that stay where they were", async ({
  editor,
  page,
  game,
}) => {
  const form = page.getByRole("dialog");
  await game.edit("field", { tool: "paint", at: [10, -15], radius: 3, material: "snow" });
  await editor.open();
  const [snow, west] = [await editor.pixels([10, -15]), await editor.pixels([-24, 0])];
  await editor.pad([10, 5], 2);
  await editor.button("Land").click();
  await editor.button("Resize…").click();
  await editor.type("East", 70);
  await expect(page.locator(".label")).toHaveText(["East +70 m"]);
  await expect(form).toContainText("−32 to 102 m");
  await editor.button("Resize").click();
  await expect(form).toBeHidden();
  await expect(editor.status).toHaveText("Unsaved");
  await page.keyboard.press("Escape");
  await editor.expectHeight([10, 5], 2);

  await editor.button("Resize…").click();
  await editor.type("West", -36);
  await expect(page.locator(".label")).toHaveText(["West −36 m"]);
  await editor.button("Save them first").click();
  await editor.button("Crop and resize").click();
  await expect(form).toBeHidden();
  expect(game.read("field")).toMatchObject({ size: [98, 64], center: [53, 0] });
  await editor.expectHeight([10, 5], 2);
  await expect.poll(() => editor.changed([10, -15], snow)).toBeLessThan(0.15);
  expect(await editor.changed([-24, 0], west)).toBeGreaterThan(0.4);
});
