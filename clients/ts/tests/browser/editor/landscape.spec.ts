import { FIELD } from "./editor-page.ts";
import { type EditedGame, expect, test } from "./fixture.ts";

const heightIn = (game: EditedGame, spot: number[]) =>
  Number(game.sample("height", spot).replace(/^\.$/, "0"));

/** A 6 m step over the east of the field. */
const STEP = {
  tool: "flatten",
  rect: [
    [12, -32],
    [32, 32],
  ],
  level: 6,
};

test("a ramp shows while it is dragged, a mask keeps a square brush to its ground, and Ctrl restores holes", async ({
  editor,
  page,
  game,
}) => {
  await game.edit("field", STEP);
  await editor.expectHeight([16, 0], 6);
  await page.keyboard.press("4");
  await editor.type("Size", 10);
  // On its bank, clear of the line and the cursor.
  const before = await editor.pixels([2, -8]);
  await editor.press([-8, -16], [16, -16]);
  await expect.poll(() => editor.changed([2, -8], before)).toBeGreaterThan(0.05);
  await expect(editor.status).toHaveText("Saved");
  await page.mouse.up();

  await page.keyboard.press("8");
  await editor.radio("Square").click();
  await page.getByRole("switch", { name: "Mask" }).click();
  await editor.button("Add a condition").click();
  await editor.row("Higher than").click();
  await expect(editor.notice).toContainText("Mask: higher than 5 m");
  await editor.click([14, 8]);
  await editor.button("Turn the mask off").click();
  await editor.type("Size", 2);
  await page.keyboard.down("Control");
  await editor.click([16, 8]);
  await page.keyboard.up("Control");
  await editor.save();

  expect([heightIn(game, [4, -16]), heightIn(game, [-10, -16])]).toEqual([expect.closeTo(3, 0), 0]);
  const isHole = (spot: number[]) => game.sample("holes", spot) !== ".";
  expect(
    [
      [20, 14],
      [8, 8],
      [16, 8],
    ].map(isHole),
  ).toEqual([true, false, false]);
});

test("a road that is too steep says so until it is adjusted, and is then one undo step", async ({
  editor,
  page,
  game,
}) => {
  await game.edit("field", STEP);
  await editor.expectHeight([16, 0], 6);
  await editor.hold("Shape", "Road");
  await editor.click([4, -10]);
  await editor.click([22, -10]);
  await expect(editor.notice).toContainText("12°");
  await expect(editor.button("Apply")).toBeDisabled();
  await editor.drag([4, -10], [-24, -10]);
  await expect(editor.notice).not.toContainText("12°");
  await editor.drag([0, -10], [0, 0]);
  await editor.click([-20, 10]);
  await page.keyboard.press("Delete");
  await expect(editor.notice).toContainText("3 points");
  await expect(editor.status).toHaveText("Unfinished");
  await page.keyboard.press("Enter");
  await editor.save();
  const [road] = Object.values(game.read("field").features);
  expect(road.along).toEqual(
    [
      [-24, -10],
      [0, 0],
      [22, -10],
    ].map((spot) => spot.map((metres) => expect.closeTo(metres, -0.5))),
  );
  expect(await game.heightAt("field", 0, 0)).toBeGreaterThan(1);

  await page.keyboard.press("Control+z");
  await editor.save();
  expect([game.read("field").features, await game.heightAt("field", 0, 0)]).toEqual([undefined, 0]);
});

test.describe(() => {
  test.use({ map: { ...FIELD, sea: -20 } });

  test("a crater is stamped, copied, filled and drained, and a river is laid by keyboard", async ({
    editor,
    page,
    game,
  }) => {
    await editor.hold("Shape", "Stamp");
    await editor.radio("crater").click();
    await editor.type("Size", 10);
    await editor.type("Height", 3);
    await editor.expectHeight([-14, -14], -3);
    await expect(editor.status).toHaveText("Saved");
    await editor.click([-14, -14]);
    await game.expectDrafted("crater");
    await page.keyboard.press("3");
    await editor.click([-14, -14]);
    await editor.click([14, -14]);

    await page.keyboard.press("6");
    await editor.type("Level", 5);
    await editor.click([14, -14]);
    await expect(editor.notice).toContainText("would spill off the map");
    await editor.type("Level", -1);
    await editor.click([14, -14]);
    await editor.click([-14, -14]);
    await game.expectDrafted("lake@-14");
    await editor.button("Clear").click();
    await editor.click([-14, -14]);
    await game.expectDrafted("drained");

    await page.keyboard.press("5");
    await editor.point([-20, 6]);
    for (const key of ["g", "Enter", ...Array(6).fill("ArrowRight"), "Enter", "Enter"])
      await page.keyboard.press(key);
    await game.expectDrafted("river");
    await editor.save();
    expect([await game.heightAt("field", -14, -14), heightIn(game, [14, -14])]).toEqual([
      -3,
      expect.closeTo(-3, 1),
    ]);
    expect(game.read("field").waters).toEqual({ "lake@14,-14": expect.objectContaining({ level: -1 }) });
    expect(game.read("field").features).toEqual({
      "stamp@-14,-14": expect.objectContaining({ stamp: "crater" }),
      "river@-20,6": expect.objectContaining({ along: expect.any(Array) }),
    });

    await editor.open();
    await editor.hold("Shape", "Stamp");
    await expect(editor.radio("crater")).toBeChecked();
    await expect(editor.field("Height")).toHaveValue("3");
  });
});

test.describe(() => {
  test.use({ map: { ...FIELD, cell: 0.5, hills: { amplitude: 8, wavelength: 20 } } });

  test("an erosion of the whole map shows its progress, and leaves nothing if it is cancelled", async ({
    editor,
    page,
    game,
  }) => {
    await page.keyboard.press("5");
    await editor.type("Passes", 100_000);
    await editor.button("Whole map").click();
    await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\.\d/);
    await editor.button("Cancel").click();
    await expect(page.getByRole("progressbar")).toBeHidden();
    await expect(editor.status).toHaveText("Saved");
    await expect(editor.button("Undo")).toBeDisabled();

    await page.keyboard.press("6");
    await editor.type("Amount", 0.1);
    await editor.button("Whole map").click();
    await editor.save();
    expect(game.read("field").terrain.height.join(" ")).toMatch(/-0\.\d/);
  });
});
