import { expect, test } from "../tests/browser/editor/fixture.ts";
import { saveAs } from "./studio.ts";

test.use({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1 });

test("editor-new-map.jpg", async ({ editor, page }) => {
  await editor.button("Map: field").click();
  await editor.row("New map…").click();
  await editor.type("Width", 1024);
  await editor.radio("Mountains").click();
  await page.getByRole("combobox", { name: "Sea on the side" }).click();
  await page.getByRole("option", { name: "south" }).click();
  const pad = await page.locator(".sketch-pad").boundingBox();
  const moveTo = (x: number, y: number) => page.mouse.move(pad.x + x * pad.width, pad.y + y * pad.height);
  await moveTo(0.15, 0.4);
  await page.mouse.down();
  await moveTo(0.45, 0.22);
  await moveTo(0.85, 0.3);
  const drawn = page.waitForResponse((reply) => reply.request().postData()?.includes('"range"'));
  await page.mouse.up();
  await (await drawn).finished();
  await expect(editor.radio("Archipelago").locator("canvas")).not.toHaveAttribute("width", "1");
  await page.mouse.move(0, 0);
  await page.getByRole("dialog").screenshot(saveAs("editor-new-map"));
});
