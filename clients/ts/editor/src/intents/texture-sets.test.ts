import { expect, test } from "vitest";
import { zipOf } from "../../../tests/fixtures/zip.ts";
import { isTextureSet } from "./texture-sets.ts";

test.each([
  ["Ground037_2K-JPG_Color.jpg Ground037_2K-JPG_NormalGL.jpg Ground037.png", true],
  ["textures/mud_02_diff_4k.jpg textures/mud_02_nor_gl_4k.exr mud_02_4k.blend", true],
  ["albedo.png roughness(1).PNG", true],
  ["island_color.png", false],
  ["north_height.png south_height.png", false],
  ["colorado_1.tif farm.tif N44W072.hgt", false],
])("%s, loose or zipped, is a texture set: %s", async (text, expected) => {
  const names = text.split(" ");
  const zip = zipOf(Object.fromEntries(names.map((name) => [name, Uint8Array.of(1)])));
  expect(await isTextureSet(names.map((name) => new File([], name)))).toBe(expected);
  expect(await isTextureSet([new File([zip], "download.ZIP")])).toBe(expected);
});
