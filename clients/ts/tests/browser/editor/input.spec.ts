import type { Locator, Page } from "@playwright/test";
import { FIELD, type Pixel } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

const sliderOf = (page: Page, name: string) =>
  page.locator(".slider", { has: page.getByRole("slider", { name, exact: true }) });

test("after a slider or a typed number, Space pans, Enter applies and Home frames the map", async ({
  editor,
  page,
  game,
}) => {
  const pan = async () => {
    await editor.point([0, 0]);
    await page.keyboard.down("Space");
    await editor.drag([0, 0], [0, 4]);
    await page.keyboard.up("Space");
  };
  await editor.hold("Sculpt", "Flatten");
  await sliderOf(page, "Size").click();
  await pan();
  await editor.field("Level").click();
  await page.keyboard.type("1,076");
  await pan();
  await expect(editor.field("Level")).toHaveValue("1076");
  await editor.button("Add a layer").click();
  await editor.field("Layer name").click();
  await pan();
  await editor.point([0, 0]);
  await expect(page.getByRole("contentinfo")).toContainText(/z -1[12]\.\d/);
  await editor.save();
  expect(game.read("field").terrain.layers.layer).not.toHaveProperty("height");

  await editor.button("Layers").click();
  await editor.hold("Shape", "Road");
  for (const adjust of [
    () => sliderOf(page, "Falloff").click(),
    async () => {
      await editor.field("Size").fill("2");
      await editor.point([0, 0]);
    },
  ]) {
    await editor.click([-20, 0]);
    await editor.click([20, 0]);
    await adjust();
    await page.keyboard.press("Enter");
    await editor.save();
    await page.keyboard.press("Control+z");
    await editor.save();
  }
  await expect(editor.field("Size")).toHaveValue("2");

  await sliderOf(page, "Size").click();
  const size = await editor.field("Size").inputValue();
  await page.keyboard.press("Home");
  await expect(editor.field("Size")).toHaveValue(size);
  await page.getByRole("slider", { name: "Size" }).press("Home");
  await expect(editor.field("Size")).toHaveValue("0.5");
});

test("a layer's name is typed, and the stroke that leaves the field lands on that layer", async ({
  editor,
  game,
}) => {
  await editor.hold("Sculpt", "Sculpt");
  await editor.button("Add a layer").click();
  await editor.field("Layer name").fill("mesa");
  await editor.drag([0, 0], [8, 0]);
  await editor.save();
  expect(game.read("field").terrain.layers.layer.name).toBe("mesa");
  expect(Number(game.sample("layers.layer.height", [4, 0]))).toBeGreaterThan(0);
});

test("a road outlasts the menu, a tile and a reload, and Ctrl+Z takes back its last point", async ({
  editor,
  page,
  game,
}) => {
  await editor.hold("Shape", "Road");
  for (const x of [-20, 0, 20]) await editor.click([x, -10]);
  await expect(editor.status).toHaveText("Unfinished");
  await editor.click([0, -20], "right");
  await expect(editor.row("Undo")).toBeEnabled();
  await page.keyboard.press("Escape");
  await expect(editor.notice).toContainText("3 points");
  await editor.radio("sand").click();
  await expect(editor.notice).toContainText("Unfinished road");
  await page.reload();
  await expect(editor.status).toHaveText("Unfinished");
  await editor.button("Continue").click();
  await page.keyboard.press("Control+z");
  await expect(editor.notice).toContainText("2 points");
  await editor.button("Apply").click();
  await editor.save();
  const [road] = Object.values(game.read("field").features);
  expect(road.along.map(([x]) => x)).toEqual([expect.closeTo(-20, 0), expect.closeTo(0, 0)]);
});

test("a double click stamps or places once, ⌘ flips Sculpt, and a mended value's refusal goes", async ({
  editor,
  page,
  game,
}) => {
  await editor.hold("Shape", "Stamp");
  await editor.radio("mesa").click();
  await editor.type("Size", "wide");
  await expect(editor.notice).toContainText("takes a number");
  await editor.type("Size", 10);
  expect(await editor.notice.textContent()).toBe("");
  await editor.type("Height", 3);
  const { x, y } = await editor.pixelOf([-14, -14]);
  await page.mouse.dblclick(x, y);

  await editor.hold("Sculpt", "Sculpt");
  await page.keyboard.down("Meta");
  await editor.click([14, 14]);
  await page.keyboard.up("Meta");

  await editor.button("Assets").click();
  await editor.radio("box").click();
  await page.mouse.dblclick(x, y);
  await editor.save();
  expect(await game.heightAt("field", -14, -14)).toBeCloseTo(3, 0);
  expect(Number(game.sample("height", [14, 14]))).toBeLessThan(0);
  expect(Object.keys(game.read("field").props)).toEqual(["box"]);
});

async function expectApart(one: Locator, other: Locator) {
  const [a, b] = [await one.boundingBox(), await other.boundingBox()];
  const gaps = [a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height];
  expect(Math.max(...gaps)).toBeGreaterThanOrEqual(0);
}

test.describe(() => {
  test.use({ map: { ...FIELD, props: { crate: { kind: "box", position: [50, -50] } } } });

  test("a prop off a corner is moved back, and no message covers the Inspector", async ({
    editor,
    page,
    game,
  }) => {
    await editor.button("Entities").click();
    await editor.entity("crate").click();
    await expect(editor.inspector).toContainText("off the map");
    await editor.type("x", 40);
    await expect(editor.notice).toHaveText(/^\(40, -32\) is off the map/);
    await editor.type("x", 10);
    await editor.save();
    expect(game.read("field").props.crate.position).toEqual([10, -32]);

    await game.stop();
    await expect(editor.alert).toBeVisible();
    for (const [width, height] of [
      [1200, 800],
      [1200, 340],
      [860, 520],
    ]) {
      await page.setViewportSize({ width, height });
      await editor.type("Yaw", "a good deal further round than it is now");
      await expectApart(editor.inspector, editor.alert);
      await expectApart(editor.inspector, editor.notice.getByText("takes a number"));
    }
  });
});

for (const [width, height] of [
  [390, 844],
  [667, 330],
]) {
  test.describe(() => {
    test.use({ viewport: { width, height }, hasTouch: true, isMobile: true });

    test(`at ${width} × ${height}, a finger scrolls the sheet over a slider, and slides it only sideways`, async ({
      editor,
      page,
    }) => {
      const screen = await page.context().newCDPSession(page);
      const swipe = async (from: Pixel, across: number, down: number) => {
        const at = (share: number) => [{ x: from.x + across * share, y: from.y + down * share }];
        await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
        for (const share of [0.05, 0.3, 0.6, 1, 1])
          await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
        await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      };
      const slider = sliderOf(page, "Size");
      await expect(slider).toBeInViewport({ ratio: 1 });
      const box = await slider.boundingBox();
      const start = { x: box.x + box.width * 0.6, y: box.y + box.height / 2 };
      await swipe(start, 100, 4);
      await expect(editor.field("Size")).toHaveValue("30");
      await swipe(start, 10, -100);
      await expect.poll(async () => (await slider.boundingBox()).y).toBeLessThan(box.y - 50);
      await expect(editor.field("Size")).toHaveValue("30");
    });
  });
}

test.describe(() => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a double tap places once", async ({ editor, page, game }) => {
    const screen = await page.context().newCDPSession(page);
    await editor.button("Assets").tap();
    await editor.radio("box").tap();
    const [pixel, start] = [await editor.pixelOf([0, -10]), Date.now() / 1000];
    for (const timestamp of [start, start + 0.15]) {
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [pixel], timestamp });
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    }
    await editor.save();
    expect(Object.keys(game.read("field").props)).toEqual(["box"]);
  });
});
