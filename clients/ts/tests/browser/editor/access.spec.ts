import type { Locator } from "@playwright/test";
import { expectAccessible } from "./accessibility.ts";
import { FIELD, type Pixel, type Spot } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

test("the whole of it by keyboard", async ({ editor, page, game }) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const reach = async (control: Locator, key = "Tab") => {
    const isThere = () =>
      control.evaluate(async (element) => {
        // An arrow moves a menu's focus from a timer, which must run before the next key is chosen.
        await new Promise((after) => setTimeout(after));
        return element === document.activeElement;
      });
    for (let tries = 0; tries < 60 && !(await isThere()); tries++) await press(key);
    await expect(control).toBeFocused();
  };
  const type = async (field: string, text: string, key?: string) => {
    await reach(editor.field(field), key);
    await page.keyboard.type(text);
    await press("Enter");
  };

  await press("3");
  await type("Level", "2", "Shift+Tab");
  await type("Strength", "1", "Shift+Tab");
  // The cursor starts in the middle, and steps half the brush's radius.
  await press("g", "ArrowLeft", "ArrowLeft", "Enter");
  await reach(editor.radio("snow"), "Shift+Tab");
  await press("Enter", "2", "ArrowUp", "Enter", "ArrowRight", "ArrowRight", "ArrowUp", "Enter");

  await press("m");
  await reach(editor.row("Other"), "ArrowDown");
  await press("ArrowRight");
  await reach(editor.row("Set sea to here"), "ArrowDown");
  await press("Enter");
  await expect(page.getByRole("application")).toBeFocused();

  await press("Control+3");
  await expect(editor.radio("box")).toBeVisible();
  await reach(editor.radio("box"), "Shift+Tab");
  await press("Enter", "g", "Enter");
  await expect(editor.inspector).toBeVisible();
  await type("Yaw", "45");
  await press("Control+z", "Control+Shift+Z");
  await editor.save();

  const { props, sea } = game.read("field");
  expect([game.sample("height", [-8, 0]), game.paintAt([-6, -5])]).toEqual(["2", "snow"]);
  expect(props.box).toMatchObject({ position: [-2, -6], yaw: 45 });
  expect(sea).toBe(await game.heightAt("field", -2, -6));
});

test.describe(() => {
  test.use({
    map: { ...FIELD, props: { crate: { kind: "box", position: [0, 0] } } },
    reducedMotion: "reduce",
  });

  test("axe finds nothing serious in the panels, the menus or the dialogs", async ({
    editor,
    page,
    game,
  }) => {
    await editor.radio("sand").click();
    await editor.pad([-16, 0], 2);
    await game.edit("field", { tool: "sculpt", at: [-16, 0], actor: "agent" });
    await expect(editor.alert).toBeVisible();
    await editor.click([-16, -16], "right");
    await editor.row("Other").click();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");

    await editor.hold("Shape", "Stamp");
    await page.getByRole("switch", { name: "Mask" }).click();
    await editor.button("Add a condition").click();
    await editor.row("Steeper than").click();
    await expectAccessible(page);

    await editor.button("Entities").click();
    await editor.entity("crate").click();
    await editor.button("Settings").click();
    await expectAccessible(page);
    for (const panel of ["Assets", "History"]) {
      await editor.button(panel).click();
      await expect(panel === "Assets" ? editor.radio("box") : editor.button("Undo revision 1")).toBeVisible();
      await expectAccessible(page);
    }
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog", { name: "Keys" })).toBeVisible();
    await expectAccessible(page);
  });
});

test.describe(() => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("on a phone one finger paints, two move the view, and the sheet has the menu's actions", async ({
    editor,
    page,
    game,
  }) => {
    const screen = await page.context().newCDPSession(page);
    const touch = async (from: Pixel[], to: Pixel[]) => {
      const steps = Object.entries({ touchStart: from, touchMove: to, touchEnd: [] });
      const start = Date.now() / 1000 - 0.4;
      for (const [step, [type, pixels]] of steps.entries()) {
        const touchPoints = pixels.map((at, id) => ({ ...at, id }));
        // The fingers rest before they lift. After a flick, the browser would take the next tap as stopping it.
        await screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + step * 0.2 });
      }
    };
    const pixelsOf = (spots: Spot[]) => Promise.all(spots.map((spot) => editor.pixelOf(spot)));
    const swipe = async (from: Spot[], to: Spot[]) => touch(await pixelsOf(from), await pixelsOf(to));
    await editor.radio("sand").tap();
    await editor.type("Strength", 1);
    await expectAccessible(page);
    await editor.button("Fold the sheet").tap();
    await expect(editor.field("Size")).toBeHidden();
    await editor.pixels([0, 0]);
    await swipe([[-10, 0]], [[10, 0]]);
    await swipe(
      [
        [-6, -10],
        [6, -10],
      ],
      [
        [-6, 10],
        [6, 10],
      ],
    );
    await editor.button("Map").tap();
    await editor.radio("snow").tap();
    const middle = await editor.pixelOf([0, 0]);
    await page.touchscreen.tap(middle.x, middle.y);

    await editor.button("Set sea to here").tap();
    await page.touchscreen.tap(middle.x, middle.y);

    // The Inspector waits for the card to be put down, and never covers the ground.
    await editor.button("Assets").tap();
    await editor.radio("cone").tap();
    await page.touchscreen.tap(middle.x, middle.y);
    await editor.button("Cancel").tap();
    await expect(page.getByRole("complementary").getByRole("heading")).toHaveText(["cone"]);
    await editor.type("Scale", 2);
    const handle = await editor.button("Fold the sheet").boundingBox();
    await touch([{ x: middle.x, y: handle.y + 10 }], [{ x: middle.x, y: handle.y + 90 }]);
    await expect(editor.field("Scale")).toBeHidden();
    await editor.button("Assets").tap();
    await expect(editor.radio("cone")).toBeVisible();

    await editor.button("Save").tap();
    await expect(editor.status).toHaveText("Saved");
    expect(
      [
        [0, 0],
        [-6, -10],
        [0, -20],
      ].map((spot) => game.paintAt(spot)),
    ).toEqual(["sand", undefined, "snow"]);
    expect(game.read("field")).toMatchObject({ sea: 0, props: { cone: { scale: 2 } } });
  });
});
