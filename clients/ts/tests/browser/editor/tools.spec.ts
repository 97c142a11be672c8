import { FIELD, type Spot } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

test("a pond with a sand shore reaches the file at Save, and not before", async ({ editor, page, game }) => {
  await editor.radio("Sculpt").click();
  await editor.type("Strength", 1);
  const meadow = await editor.pixels([0, 0]);
  await page.keyboard.down("Control");
  await expect(editor.radio("Lower")).toBeChecked();
  await editor.press([-6, 0], [6, 0], [-6, 0], [6, 0], [20, 20]);
  await expect.poll(() => editor.changed([0, 0], meadow)).toBeGreaterThan(0.3);
  await page.mouse.up();
  await page.keyboard.up("Control");

  await editor.radio("sand").click();
  await expect(editor.radio("Paint")).toBeChecked();
  await editor.type("Size", 3);
  await editor.drag([-14, -8], [14, -8], [14, 8], [-14, 8], [-14, -8]);
  await editor.type("Sea", -0.5);
  await expect(editor.status).toHaveText("Unsaved");
  expect(game.read("field")).toEqual(FIELD);

  await editor.button("Save").click();
  await expect(editor.status).toHaveText("Saved");
  expect(game.read("field")).toMatchObject({ revision: 1, sea: -0.5 });
  expect(Number(game.sample("height", [0, 0]))).toBeLessThan(-2);
  expect([game.paintAt([0, -8]), game.paintAt([-14, 0]), game.paintAt([0, 0])]).toEqual([
    "sand",
    "sand",
    undefined,
  ]);
});

test("Escape and a change of tool each take a stroke back, and an idle brush says why", async ({
  editor,
  page,
}) => {
  // The editor is ready before its textures are, and they change every pixel.
  await page.waitForLoadState("networkidle");
  const before = await editor.pixels([0, 0]);
  for (const key of ["Escape", "2"]) {
    await page.keyboard.press("1");
    await editor.press([-4, 0], [4, 0], [-4, 0], [22, 22]);
    await expect.poll(() => editor.changed([0, 0], before)).toBeGreaterThan(0.05);
    await page.keyboard.press(key);
    await page.mouse.up();
    await expect.poll(async () => before.equals(await editor.pixels([0, 0]))).toBe(true);
    await expect(editor.status).toHaveText("Saved");
  }
  await page.keyboard.press("c");
  await editor.click([0, 0]);
  await expect(editor.notice).toContainText("Choose a material first");
  await editor.button("Clear").click();
  await editor.click([0, 0]);
  await expect(editor.notice).toContainText("Changed nothing");
  await expect(editor.button("Undo")).toBeDisabled();
});

test("a material shows its slider as it moves, a drag is one step, and undoing Duplicate holds the original", async ({
  editor,
  page,
  game,
}) => {
  await editor.radio("grass").click();
  await editor.type("Tint", "#f00");
  await expect(editor.status).toHaveText("Unsaved");
  await editor.button("Save").click();
  await expect(editor.status).toHaveText("Saved");
  const red = await editor.pixels([0, 0]);
  await page.getByRole("slider", { name: "Amount" }).hover();
  await page.mouse.down();
  await page.mouse.move(200, 300);
  await page.mouse.move(0, 300);
  await expect.poll(() => editor.changed([0, 0], red)).toBeGreaterThan(0.2);
  await expect(editor.status).toHaveText("Saved");
  await page.mouse.up();
  await expect(editor.status).toHaveText("Unsaved");
  await page.keyboard.press("Control+z");
  await expect(editor.field("Amount")).toHaveValue("1");
  await expect(editor.status).toHaveText("Saved");

  await editor.button("Duplicate").click();
  await expect(editor.radio("grass-2")).toBeChecked();
  await page.getByRole("switch", { name: "Wet" }).click();
  await editor.save();
  expect(game.read("field").materials).toEqual({
    grass: { tint: "#ff0000" },
    "grass-2": { from: "built-in:grass", tint: "#ff0000", wet: true },
  });
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await expect(editor.radio("grass-2")).toBeHidden();
  await expect(editor.radio("grass")).toBeChecked();
});

test.describe(() => {
  const regions = { camp: { center: [16, 16], radius: 5 } };
  test.use({ map: { ...FIELD, regions, scatter: { rockFlat: 0.5 } } });

  test("Fill takes a rectangle and a region, Scatter its chips, and the brush is remembered", async ({
    editor,
    page,
    game,
  }) => {
    await page.keyboard.press("c");
    await page.keyboard.press("2");
    await editor.radio("snow").click();
    await expect(editor.radio("Fill")).toBeChecked();
    await editor.drag([-20, -20], [-10, -15]);
    await editor.radio("Level").click();
    await editor.type("Level", 2);
    await page.getByRole("combobox", { name: "Region" }).click();
    await page.getByRole("option", { name: "camp" }).click();
    await editor.button("Fill region").click();

    await page.keyboard.press("3");
    await editor.button("Trees").click();
    await editor.button("Rocks").click();
    await editor.radio("Thin").click();
    await page.keyboard.down("b");
    await page.keyboard.down("Shift");
    await editor.drag([-16, 10], [16, 10]);
    await page.keyboard.up("Shift");
    await page.keyboard.up("b");
    await page.keyboard.press("]");
    await editor.click([-16, 16]);

    // 0.1 m for each 4 px, from the default sea.
    await page.getByText("Sea", { exact: true }).hover({ position: { x: 2, y: 10 } });
    await page.mouse.down();
    const { x, y } = await page.getByText("Sea", { exact: true }).boundingBox();
    await page.mouse.move(x + 2 - 20, y);
    await page.mouse.up();
    await editor.save();

    const { terrain, sea } = game.read("field");
    expect(terrain.paint.join(" ").match(/0/g)).toHaveLength(50);
    expect([game.paintAt([-20, -20]), game.sample("height", [16, 16]), sea]).toEqual(["snow", "2", -1.5]);
    expect([Object.keys(terrain.scatter), game.sample("scatter.rock", [-16, 16])]).toEqual([["rock"], "0.5"]);
    await editor.open();
    await expect(editor.field("Size")).toHaveValue("9.2");
    await expect(editor.field("Strength")).toHaveValue("1");
  });
});

test("the ground's menu says what is there, holds tools and acts on the spot", async ({
  editor,
  page,
  game,
}) => {
  await game.edit("field", { tool: "flatten", at: [-16, -16], radius: 10, level: 3.2 });
  await game.edit("field", { tool: "paint", at: [-16, -16], strength: 0.3, material: "dirt" });
  await editor.expectHeight([-16, -16], 3.2);
  await editor.click([-16, -16], "right");
  const menus = page.getByRole("menu");
  await expect(menus).toContainText("grass (dirt 30%) · 3.2 m · slope 0°");
  await expect(editor.row("Undo")).toBeDisabled();
  await editor.row("Terrain").click();
  await editor.row("5 m").click();
  await expect(menus).toHaveCount(0);
  await expect(editor.radio("Sculpt")).toBeChecked();
  await expect(editor.field("Size")).toHaveValue("5");

  await editor.click([-16, -16], "right");
  await editor.row("Other").hover();
  await expect(menus).toHaveCount(2);
  await editor.row("Other").click();
  await expect(menus.last().locator("[role^=menuitem]")).toHaveText([
    "LowerOff",
    "WetOff",
    "Duplicategrass",
    "Pick height",
    "Set sea to here",
    "Reset to base here5 m",
    "Copy position",
  ]);
  await page.keyboard.press("Escape");
  await expect(menus).toHaveCount(1);
  await editor.row("Other").click();
  await expect(menus).toHaveCount(2);
  await editor.point([28, -16]);
  await expect(menus).toHaveCount(1);
  // By key, or the press would race the mouse's leaving.
  await page.keyboard.press("ArrowRight");
  await expect(menus).toHaveCount(2);
  await page.mouse.down();
  await page.mouse.up();
  await expect(menus).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(menus).toHaveCount(0);
  await expect(editor.radio("Sculpt")).not.toBeChecked();

  for (const action of ["Set sea to here", "Reset to base here"]) {
    await editor.click([-16, -16], "right");
    await editor.row("Other").click();
    await editor.row(action).click();
  }
  await editor.save();
  expect([game.read("field").sea, game.sample("height", [-16, -16])]).toEqual([3.2, "."]);
});

test("Alt and a click samples, Shift smooths, a pen's pressure counts, and a bad value says why", async ({
  editor,
  page,
  game,
}) => {
  await game.edit("field", {
    tool: "flatten",
    rect: [
      [-24, -24],
      [-8, -8],
    ],
    level: 4,
  });
  await game.edit("field", {
    tool: "fill",
    rect: [
      [-24, -24],
      [-8, -8],
    ],
    material: "mud",
  });
  await editor.expectHeight([-16, -16], 4);
  const clickWith = async (key: string, spot: Spot) => {
    await page.keyboard.down(key);
    await editor.click(spot);
    await page.keyboard.up(key);
  };
  await page.keyboard.press("3");
  await clickWith("Alt", [-16, -16]);
  await expect(editor.field("Level")).toHaveValue("4");
  await editor.button("Set the level back to auto").click();
  await expect(editor.field("Level")).toHaveValue("");
  await clickWith("Shift", [-7, -16]);

  await page.keyboard.press("c");
  await clickWith("Alt", [-16, -16]);
  await expect(editor.radio("mud")).toBeChecked();
  await editor.type("Size", "wide");
  await expect(editor.notice).toHaveText("Size takes a number, and “wide” is not one.");
  await editor.type("Strength", 7);
  await expect(editor.notice).toHaveText("Strength runs from 0.1 to 1.");
  const tablet = await page.context().newCDPSession(page);
  const pen = { ...(await editor.pixelOf([16, 0])), pointerType: "pen", button: "left" } as const;
  await tablet.send("Input.dispatchMouseEvent", { ...pen, type: "mousePressed", force: 0.25 });
  await tablet.send("Input.dispatchMouseEvent", { ...pen, type: "mouseReleased" });
  await page.keyboard.press("Escape");
  await clickWith("Alt", [16, 16]);
  await editor.save();

  const step = Number(game.sample("height", [-8, -16]));
  expect([step > 0 && step < 4, Number(game.sample("height", [-7, -16])) > 0]).toEqual([true, true]);
  expect([game.sample("blend", [16, 0]), game.read("field").sea]).toEqual(["0.25", 0]);
});

test("a drag is one undo step whatever keys change it, and a bare map can be planted", async ({
  editor,
  page,
}) => {
  await page.keyboard.press("1");
  await editor.press([-10, 0], [-4, 0]);
  await page.keyboard.down("Shift");
  await page.keyboard.up("Shift");
  await page.mouse.up();
  await expect(editor.status).toHaveText("Unsaved");
  await page.keyboard.press("Control+z");
  await expect(editor.status).toHaveText("Saved");

  await page.getByRole("tab", { name: "Paint" }).click();
  await page.keyboard.press("3");
  await editor.button("Plant the map").click();
  await expect(editor.button("Plant the map")).toBeHidden();
  await expect(editor.status).toHaveText("Unsaved");
});
