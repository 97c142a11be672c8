import { expect } from "@playwright/test";
import { meanAround } from "../viewer/pixels.ts";
import { test } from "../viewer/test.ts";

test.use({ viewport: { width: 80, height: 60 } });

test("woods past the last standing tree darken the ground, and end where the trees would", async ({
  view,
}) => {
  const regions = { wood: { center: [6000, 0], radius: 120 } };
  const scatter = { treeTall: 1, kinds: { treeTall: { spacing: 3, where: { region: "wood" } } } };
  view.game.write("strip", { size: [16_384, 256], sea: -9, regions, scatter });
  await view.open("strip", { eye: [0, 0], target: [1, 0] }, { quality: "minimum" });
  // The camera alone moves, so the windows of fine ground and of instances stay 6 km away.
  await view.page.evaluate(() => {
    viewer.camera.position.set(6150, 500, 1);
    viewer.camera.lookAt(6150, 0, 0);
  });
  const picture = await view.picture();
  const greenAt = async (x: number) => meanAround(picture, await view.pixelOf([x, 0]))[1];
  expect(await greenAt(6000)).toBeLessThan((await greenAt(6300)) - 15);
});
