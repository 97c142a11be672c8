import { expect } from "@playwright/test";
import { differing } from "../viewer/pixels.ts";
import { test } from "../viewer/test.ts";

const [WIDTH, HEIGHT] = [120, 90];
test.use({ viewport: { width: WIDTH, height: HEIGHT } });

test("30 km from the origin, the ground and a prop keep their places as the eye creeps", async ({ view }) => {
  const picturesAt = async (middle: number) => {
    const props = { crate: { kind: "box", position: [middle + 0.5625, middle] } };
    const ground = { base: "grid", steep: "grid" };
    view.game.write(`at-${middle}`, { size: 32, center: [middle, middle], sea: -9, ground, props });
    await view.open(
      `at-${middle}`,
      { eye: [middle, middle + 8], target: [middle, middle] },
      { quality: "minimum" },
    );
    const pictures = [];
    // A pixel is under a millimetre, and out there a 32-bit float counts in twos.
    for (const step of [0.0003, 0.0009, 0.0015]) {
      const [x, z] = [middle + 0.04 + step, middle + step];
      await view.look({ eye: [x - 0.1, 0.35, z + 0.1], target: [x, 0, z], fov: 10 });
      pictures.push(await view.picture());
    }
    return pictures;
  };
  const [near, far] = [await picturesAt(0), await picturesAt(30_000)];
  expect(differing(near[0], near[2], 12).length).toBeGreaterThan(HEIGHT);
  for (const [at, picture] of far.entries())
    expect(differing(near[at], picture, 12).length).toBeLessThan(HEIGHT / 3);
});
