import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { block, compressed } from "../../fixtures/models.ts";
import { expect, test } from "./fixture.ts";

async function drop(page: Page, files: Record<string, Buffer | string>): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of files) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] })),
  );
  await page.locator("canvas[role=application]").dispatchEvent("drop", { dataTransfer });
}

test("dropped models join the game, replace nothing, and are placed", async ({ editor, page, game }) => {
  const { text, bin } = block().gltf("crate.bin");
  await drop(page, { "crate.gltf": text });
  await expect(editor.notice).toContainText("it needs crate.bin");
  await drop(page, { "crate.gltf": text, "crate.bin": bin, "well.glb": compressed("draco") });
  await expect(editor.radio("crate").locator("img")).toBeVisible();
  await drop(page, { "well.glb": compressed("ktx2") });
  await expect(editor.notice).toContainText("public/models/well-2.glb");
  for (const name of ["well", "well-2"]) await expect(editor.radio(name).locator("img")).toBeVisible();
  expect(readFileSync(join(game.folder, "public/models/well.glb"))).toEqual(compressed("draco"));

  await editor.radio("well").click();
  await editor.click([-16, 8]);
  await editor.save();
  expect(game.read("field").props.well.model).toBe("well");
  await expect(editor.alert).toBeHidden();

  writeFileSync(join(game.folder, "public/models/well.glb"), "");
  await expect(editor.alert).toContainText("public/models/well.glb is not a readable glTF 2");
  writeFileSync(join(game.folder, "public/models/well.glb"), compressed("meshopt"));
  await expect(editor.alert).toBeHidden();
});
