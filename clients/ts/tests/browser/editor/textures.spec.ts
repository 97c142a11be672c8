import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { zipOf } from "../../fixtures/zip.ts";
import { imageOf } from "../../viewer/pixels.ts";
import { expect, test } from "./fixture.ts";

async function drop(page: Page, name: string, bytes: Uint8Array): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    { name, bytes: [...bytes] },
  );
  await page.locator("canvas[role=application]").dispatchEvent("drop", { dataTransfer });
}

test("a dropped texture set becomes a material in hand, which paints", async ({ editor, page, game }) => {
  const isJoint = (u: number, v: number) => u % 0.5 < 0.06 || v % 0.5 < 0.06;
  const grey = imageOf((u, v) => (isJoint(u, v) ? [90, 90, 90] : [230, 230, 230]));
  const set = {
    "Tiles042.png": grey,
    "Tiles042_1K-PNG_Color.png": imageOf((u, v) => (isJoint(u, v) ? [70, 40, 35] : [190, 70, 45])),
    "Tiles042_1K-PNG_NormalDX.png": imageOf(() => [128, 128, 255]),
    "Tiles042_1K-PNG_Displacement.png": grey,
    "Tiles042_1K-PNG_Roughness.png": grey,
    "Tiles042_1K-PNG_AmbientOcclusion.png": grey,
    "__MACOSX/._Tiles042_1K-PNG_Color.png": Uint8Array.of(0),
  };
  await drop(page, "cut.zip", zipOf({ ...set, "Tiles042_1K-PNG_Roughness.png": grey.subarray(0, 60) }));
  await expect(page.getByText(/Tiles042_1K-PNG_Roughness.png.*download or save it again/)).toBeVisible();
  expect(existsSync(join(game.folder, "public"))).toBe(false);

  await drop(page, "Tiles042_1K-PNG.zip", zipOf(set));
  await expect(editor.radio("tiles042")).toBeChecked();
  await editor.type("Strength", 1);
  await editor.drag([-8, 0], [0, 0], [8, 0]);
  await game.expectDrafted("tiles042");
  await editor.save();
  expect(game.paintAt([0, 0])).toBe("tiles042");
  expect(game.read("field").materials.tiles042).toMatchObject({
    texture: "textures/tiles042/colour.png",
    normalTexture: "textures/tiles042/normal.png",
    normalConvention: "directx",
    heightTexture: "textures/tiles042/height.png",
    roughnessTexture: "textures/tiles042/roughness.png",
    occlusionTexture: "textures/tiles042/occlusion.png",
  });
  await editor.point([0, 25]);
  const [red, green, blue] = await editor.pixels([0, 0], 4);
  expect([red > 1.5 * green, green > blue]).toEqual([true, true]);
  await expect(editor.alert).toBeHidden();
});
