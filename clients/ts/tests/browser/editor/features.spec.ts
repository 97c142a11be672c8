import AxeBuilder from "@axe-core/playwright";
import { FIELD } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

test.use({ map: { ...FIELD, sea: -20 } });

test("a pad is made, selected, dragged with the ground following, changed, renamed and baked", async ({
  editor,
  page,
  game,
}) => {
  await editor.hold("Shape", "Pad");
  await editor.type("Level", 3);
  await editor.drag([-26, -20], [-14, -8]);
  await game.expectDrafted("pad");
  await page.keyboard.press("Escape");
  await editor.click([-23, -11]);
  await expect(editor.inspector).toContainText("level at 3 m");

  await editor.press([-20, -14], [-20, 0], [-20, 10]);
  await expect(page.getByRole("contentinfo")).toContainText(/z (9\.\d|10\.\d) height 3\.00 m/);
  await page.mouse.up();
  await game.expectDrafted("moved");
  await page.keyboard.press("Control+z");
  await editor.expectHeight([-20, -14], 3);
  await editor.expectHeight([-20, 10], 0);

  await editor.inspector.getByLabel("Level").fill("2");
  await page.keyboard.press("Enter");
  await editor.inspector.getByRole("combobox", { name: "Bank cover" }).click();
  await page.getByRole("option", { name: "gravel" }).click();
  await editor.type("Name", "yard");
  await editor.button("Entities").click();
  await expect(editor.entity("yard")).toHaveAttribute("aria-selected", "true");
  expect(
    (await new AxeBuilder({ page }).include(".inspector").include("aside").setLegacyMode().analyze())
      .violations,
  ).toEqual([]);
  await editor.save();
  expect(game.read("field").features).toEqual({
    yard: expect.objectContaining({ tool: "pad", level: 2, bankMaterial: "gravel" }),
  });

  await editor.button("Bake").click();
  await expect(editor.inspector).toBeHidden();
  await editor.save();
  expect([game.read("field").features, game.sample("height", [-20, -14])]).toEqual([undefined, "2"]);
});

test.describe(() => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("on a phone a road is tapped, and a finger drags its point", async ({ editor, page, game }) => {
    await game.edit("field", {
      tool: "road",
      name: "lane",
      along: [
        [-20, 0],
        [0, 0],
        [20, 0],
      ],
    });
    await expect(editor.notice).toContainText("lane");
    const tapped = await editor.pixelOf([-8, 0]);
    await page.touchscreen.tap(tapped.x, tapped.y);
    await expect(editor.inspector).toContainText("40 m of road");
    // The Inspector has taken the sheet, which moves the view.
    await editor.pixels([0, 0]);
    const screen = await page.context().newCDPSession(page);
    const steps = {
      touchStart: [await editor.pixelOf([0, 0])],
      touchMove: [await editor.pixelOf([0, -12])],
      touchEnd: [],
    };
    for (const [type, touchPoints] of Object.entries(steps))
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await expect(editor.inspector).toContainText("Point 2 of 3");
    await editor.save();
    expect(game.read("field").features.lane.along[1]).toEqual([expect.closeTo(0, 0), expect.closeTo(-12, 0)]);
  });
});
