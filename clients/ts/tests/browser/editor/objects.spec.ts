import { writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { FIELD, type Spot } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 0));

test.use({ viewport: { width: 1200, height: 640 } });

test.describe(() => {
  test.use({ map: { ...FIELD, sea: -20, seed: 4, hills: { amplitude: 2, wavelength: 40 } } });

  test("a village of 12 houses on pads is grouped, dragged 30 m and undone", async ({
    editor,
    page,
    game,
  }) => {
    const plots = [-26, -19, -12].flatMap((x) => [-6, 1, 8, 15].map((z): Spot => [x, z]));
    const slopeAt = async ([x, z]: Spot) =>
      Math.abs((await game.heightAt("field", x + 1, z + 1)) - (await game.heightAt("field", x - 1, z - 1)));
    const levelPlots = async (east: number) => {
      const slopes = await Promise.all(plots.map(([x, z]) => slopeAt([x + east, z])));
      return slopes.filter((metres) => metres < 0.002).length;
    };
    await editor.button("Assets").click();
    await editor.radio("box").click();
    await editor.button("Snap").click();
    await editor.click(plots[0]);
    await editor.type("Scale", 3);
    await expect(editor.field("Scale")).toHaveValue("3");
    await page.getByRole("switch", { name: "Pad" }).click();
    await expect(editor.field("Fade")).toBeVisible();
    await page.keyboard.press("Escape");
    await page.keyboard.press("Control+c");
    for (const [index, plot] of plots.slice(1).entries()) {
      await editor.point(plot);
      await page.keyboard.press("Control+v");
      await expect(editor.inspector.getByRole("heading")).toHaveText(`box-${index + 2}`);
    }

    await page.keyboard.down("Shift");
    await editor.drag([-30, -12], [-6, 20]);
    await page.keyboard.up("Shift");
    await expect(editor.inspector.getByRole("heading")).toHaveText("12 selected");
    await page.keyboard.press("Control+g");
    await expect(editor.inspector).toContainText("A group of 12 props");
    await editor.type("Name", "village");
    await expect(editor.inspector.getByRole("heading")).toHaveText("village");
    await editor.save();
    const before = game.read("field").props;
    expect(Object.values(before)).toMatchObject(
      plots.map((position) => ({ position, pad: true, group: "village" })),
    );
    expect([await levelPlots(0), await levelPlots(30)]).toEqual([12, 0]);

    await editor.press([-26, 15], [-10, 15], [4, 15]);
    await expect(page.locator(".readout")).toHaveText("30 m");
    await page.mouse.up();
    await editor.save();
    expect(Object.values(game.read("field").props).map(({ position }) => position)).toEqual(
      plots.map(([x, z]) => [x + 30, z]),
    );
    expect([await levelPlots(0), await levelPlots(30)]).toEqual([0, 12]);

    await page.keyboard.press("Control+z");
    await editor.save();
    expect([game.read("field").props, await levelPlots(0)]).toEqual([before, 12]);
  });
});

const TYPES = {
  trigger: {
    fields: {
      team: { type: "choice", choices: ["red", "blue"], required: true },
      once: { type: "boolean", default: false },
      delay: { type: "number", min: 0, max: 60 },
      tint: { type: "colour" },
    },
  },
};
const MARKUP = "<img src=x onerror=alert(1)>";

test("a fence and a polygon trigger are drawn, and given properties", async ({ editor, page, game }) => {
  writeFileSync(join(game.folder, "src/property-types.json"), JSON.stringify(TYPES));
  const choose = async (list: string, option: string) => {
    await page.getByRole("combobox", { name: list }).click();
    await page.getByRole("option", { name: option }).click();
  };
  const add = async (name: string, value: string) => {
    await editor.field("New property’s name").fill(name);
    await editor.type("New property’s value", value);
    await expect(editor.field(name)).toHaveValue(value);
  };
  await editor.hold("Objects", "Line");
  for (const point of [
    [-28, -20],
    [-8, -20],
    [-8, -6],
  ] as Spot[])
    await editor.click(point);
  await editor.button("Apply").click();
  await editor.type("Name", "paddock");
  await expect(editor.inspector.getByRole("heading")).toHaveText("paddock");
  await add("sign", MARKUP);
  await add("strength", "0.0005");
  await editor.drag([-8, -6], [-8, 0]);

  await editor.hold("Objects", "Region");
  const corners: Spot[] = [
    [-26, 4],
    [-10, 6],
    [-6, 20],
    [-22, 22],
  ];
  for (const corner of [...corners, corners[0]]) await editor.click(corner);
  // Leaving the name renames it, and the next field keeps the keyboard through that.
  await editor.field("Name").fill("ambush");
  await page.keyboard.press("Tab");
  await expect(editor.inspector.getByRole("heading")).toHaveText("ambush");
  await expect(editor.field("x")).toBeFocused();
  await choose("Type", "trigger");
  await choose("team", "blue");
  await page.getByRole("switch", { name: "once" }).click();
  await editor.type("delay", 90);
  await expect(editor.notice).toContainText("60");
  await editor.type("delay", 1.5);
  await editor.type("tint", "#f80");
  await editor.button("Entities").click();
  const parts = new AxeBuilder({ page }).include(".inspector").include("aside").include(".view-bars");
  expect((await parts.setLegacyMode().analyze()).violations).toEqual([]);

  await editor.entity("field").click();
  await editor.button("Edit as JSON").click();
  await editor.field("Properties as JSON").fill('{"music": ');
  await page.keyboard.press("Control+Enter");
  await expect(editor.alert).toContainText("not JSON");
  await editor.field("Properties as JSON").fill('{"music": ["harbour", 2]}');
  await page.keyboard.press("Control+Enter");
  await game.expectDrafted("properties of the map");
  await editor.save();

  const { features, regions, properties } = game.read("field");
  expect(features.paddock).toMatchObject({
    tool: "line",
    kind: "fence",
    along: [near(-28, -20), near(-8, -20), near(-8, 0)],
    properties: { sign: MARKUP, strength: 0.0005 },
  });
  expect(regions.ambush).toEqual({
    polygon: corners.map((corner) => near(...corner)),
    properties: { type: "trigger", team: "blue", once: true, delay: 1.5, tint: "#ff8800" },
  });
  expect(properties).toEqual({ music: ["harbour", 2] });
  await page.getByRole("searchbox").fill("onerror");
  await expect(page.getByRole("treeitem")).toHaveText([/Features/, /paddock/]);
  await editor.entity("paddock").click();
  await expect(editor.field("sign")).toHaveValue(MARKUP);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test.describe(() => {
  const spots = Array.from({ length: 10_000 }, (_, at) => [
    (at % 100) / 2 - 25,
    Math.floor(at / 100) / 2 - 25,
  ]);
  const props = Object.fromEntries(
    spots.map((position, at) => [`crate-${at}`, { kind: "box", position, scale: 0.2 }]),
  );
  test.use({ map: { ...FIELD, props } });

  test("the outline of 10,000 has only the rows in sight, and is searched and worked by keys", async ({
    editor,
    page,
    game,
  }) => {
    await editor.button("Entities").click();
    await editor.entity("crate-0").click();
    await page.keyboard.press("End");
    await expect(editor.entity("crate-9999")).toBeInViewport();
    expect(await page.getByRole("treeitem").count()).toBeLessThan(40);
    await page.keyboard.press("Shift+ArrowUp");
    await page.keyboard.press("Shift+ArrowUp");
    await expect(editor.inspector.getByRole("heading")).toHaveText("3 selected");
    await page.keyboard.press("Delete");
    await page.getByRole("searchbox").fill("crate-999");
    await expect(page.getByRole("treeitem").first()).toHaveText("Props8");
    await editor.save();
    expect(Object.keys(game.read("field").props).slice(-1)).toEqual(["crate-9996"]);
  });
});

test.describe(() => {
  const props = {
    a: { kind: "box", position: [-12, 8], scale: 3 },
    b: { kind: "box", position: [0, 8], scale: 3 },
  };
  test.use({
    map: { ...FIELD, props },
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
  });

  test("on a phone, taps select two props and a finger turns them by the gizmo", async ({
    editor,
    page,
    game,
  }) => {
    await editor.button("Select many").tap();
    for (const { position } of Object.values(props)) {
      const { x, y } = await editor.pixelOf(position as Spot);
      await page.touchscreen.tap(x, y);
    }
    await editor.button("Select many").tap();
    await expect(editor.inspector.getByRole("heading")).toHaveText("2 selected");
    await editor.button("Snap").tap();
    await editor.button("Turn the selection").tap();
    await expect(page.locator("[data-does=turn]")).toHaveCount(1);
    const { x, y } = await editor.pixelOf([-6, 8]);
    const screen = await page.context().newCDPSession(page);
    const steps = { touchStart: [{ x: x + 70, y }], touchMove: [{ x, y: y - 70 }], touchEnd: [] };
    for (const [type, touchPoints] of Object.entries(steps))
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await editor.save();
    expect(game.read("field").props).toMatchObject({
      a: { position: [-6, 14], yaw: 90 },
      b: { position: [-6, 2], yaw: 90 },
    });
  });
});
