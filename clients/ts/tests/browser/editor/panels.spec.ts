import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { type EditorPage, FIELD } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

async function expectAccessible(page: Page, part: string) {
  const { violations } = await new AxeBuilder({ page }).include(part).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
}

/** Takes a slider's thumb to the start of its track in several moves, and leaves the button down. */
async function slideToStart(page: Page, name: string) {
  const thumb = page.getByRole("slider", { name });
  await thumb.hover();
  const { y, height } = await thumb.boundingBox();
  await page.mouse.down();
  await page.mouse.move(70, y + height / 2, { steps: 4 });
}

async function choose({ page }: EditorPage, list: string, name: string) {
  await page.getByRole("combobox", { name: list, exact: true }).click();
  await page.getByRole("option", { name, exact: true }).click();
}

async function onLayer(editor: EditorPage, name: string, action: string) {
  await editor.button(`More for ${name}`).click();
  await editor.row(action).click();
}

test("a stroke goes into the active layer, which fades, locks and comes back whole", async ({
  editor,
  page,
  game,
}) => {
  const writing = page.getByText("Writing").locator("..");
  await editor.button("Add a layer").click();
  await expect(writing).toHaveText("Writing layer");
  await editor.type("Layer name", "mesa");
  await expect(writing).toHaveText("Writing mesa");
  await editor.pad([-10, 0], 4);
  await editor.expectHeight([-10, 0], 4);
  await editor.radio("bottom").click();
  await expect(editor.radio("Flatten")).toBeChecked();
  await editor.click([12, 0]);
  await editor.radio("mesa").click();
  await expectAccessible(page, ".layers-dock");

  // A drag shows on the ground before it is a step, and is then one.
  await editor.save();
  const level = await editor.pixels([-4, 0]);
  await slideToStart(page, "Height alpha");
  await expect.poll(() => editor.changed([-4, 0], level)).toBeGreaterThan(0.05);
  await expect(editor.status).toHaveText("Saved");
  await page.mouse.up();
  await expect(editor.status).toHaveText("Unsaved");
  await editor.expectHeight([-10, 0], -4);
  await editor.button("Undo").click();
  await expect(editor.field("Height alpha")).toHaveValue("1");
  await expect(editor.status).toHaveText("Saved");

  await editor.button("Lock mesa").click();
  await expect(editor.button("Unlock mesa")).toBeVisible();
  await editor.click([0, 20]);
  await expect(editor.notice).toHaveText('Layer "mesa" is locked: unlock it first.');
  await editor.button("Unlock mesa").click();
  await expect(editor.button("Lock mesa")).toBeVisible();

  await onLayer(editor, "mesa", "Remove");
  await expect(writing).toHaveText("Writing bottom");
  await editor.expectHeight([-10, 0], 0);
  await editor.button("Undo").click();
  await editor.expectHeight([-10, 0], 4);
  await editor.radio("mesa").click();
  await editor.type("Paint alpha", 0.5);
  await editor.save();

  const { layer } = game.read("field").terrain.layers;
  expect(layer).toMatchObject({ name: "mesa", locked: false, heightAlpha: 1, paintAlpha: 0.5 });
  const heights = (grid: string) =>
    [
      [-10, 0],
      [12, 0],
      [0, 20],
    ].map((spot) => game.sample(grid, spot));
  expect(heights("layers.layer.height")).toEqual(["4", ".", "."]);
  expect(heights("height")).toEqual([".", "4", "."]);
});

test("the layers follow others' commits and a reload, and the tiles their coverage", async ({
  editor,
  page,
  game,
}) => {
  const stack = page.getByLabel("The layer to write").getByRole("radio").locator("span");
  await expect(editor.radio("grass")).toHaveAccessibleDescription("100%");
  await editor.button("Layers").click();
  await game.edit("field", { tool: "layer", action: "add", name: "drift" });
  await game.edit("field", {
    tool: "fill",
    rect: [
      [-32, -32],
      [0, 0],
    ],
    material: "snow",
    layer: "drift",
  });
  await expect(editor.radio("snow")).toHaveAccessibleDescription("25%");
  await editor.radio("drift").click();
  await game.edit("field", { tool: "layer", action: "rename", name: "drift", newName: "cap" });
  await expect(editor.radio("cap")).toBeChecked();

  await onLayer(editor, "cap", "Duplicate");
  await expect(editor.radio("cap-2")).toBeChecked();
  await onLayer(editor, "cap-2", "Move down");
  await expect(stack).toHaveText(["cap", "cap-2", "bottom"]);
  await onLayer(editor, "cap", "Clear");
  await editor.button("Hide cap-2").click();
  await expect(editor.radio("snow")).toHaveAccessibleDescription("0%");

  page.once("dialog", (leaving) => leaving.accept());
  await editor.open();
  await editor.button("Layers").click();
  await editor.button("Show cap-2").click();
  await expect(editor.button("Hide cap-2")).toBeVisible();
  await onLayer(editor, "cap-2", "Collapse");
  await expect(stack).toHaveText(["cap", "bottom"]);
  await editor.save();
  expect([game.paintAt([-5, -5]), game.sample("layers.drift.paint", [-5, -5])]).toEqual(["snow", "."]);
});

test.describe("with rules", () => {
  test.use({ map: { ...FIELD, ground: { rules: [{ overlay: "snow", blend: 0.9 }] } } });

  test("rules and waters are previewed, and saved with the draft", async ({ editor, page, game }) => {
    await game.edit("field", { tool: "sculpt", at: [16, 16], radius: 8, height: 0.9, lower: true });
    await game.edit("field", { tool: "lake", at: [16, 16], level: -0.5, name: "pond" });
    await game.edit("field", {
      tool: "river",
      along: [
        [-28, -28],
        [0, -28],
      ],
      radius: 2,
      depth: 0.5,
      name: "brook",
    });
    await editor.button("Land").click();
    await editor.button("90% snow everywhere").click();
    await expect(editor.button("Drain brook")).toBeVisible();
    const snowy = await editor.pixels([-10, 0]);
    await slideToStart(page, "Blend");
    await expect.poll(() => editor.changed([-10, 0], snowy)).toBeGreaterThan(0.3);
    await expect(editor.status).toHaveText("Saved");
    await page.mouse.up();
    await expect(editor.status).toHaveText("Unsaved");
    await editor.button("Undo").click();
    await expect(editor.field("Blend")).toHaveValue("0.9");
    await expect(editor.status).toHaveText("Saved");

    await editor.button("Add a rule").click();
    await choose(editor, "Material", "sand");
    await editor.button("Add a condition").click();
    await editor.row("Flatter than").click();
    await editor.type("Flatter than", 10);
    await editor.button("Remove “Higher than”").click();
    await editor.button("Move the rule up").click();
    await expect(editor.button("sand flatter than 10°")).toBeFocused();
    await expectAccessible(page, "aside");
    await choose(editor, "All the rest", "dirt");
    await editor.type("Level", 5);
    await expect(editor.notice).toContainText("off the map");
    await expect(editor.field("Level")).toHaveValue("-0.5");
    await editor.type("Level", -0.2);
    await editor.button("Drain brook").click();
    await expect(editor.button("Drain brook")).toBeHidden();
    await editor.save();

    const rules = [
      { flatterThan: 10, material: "sand" },
      { overlay: "snow", blend: 0.9 },
    ];
    expect(game.read("field").ground).toEqual({ base: "dirt", rules });
    expect(game.read("field").waters).toEqual({ pond: { at: [16, 16], level: -0.2 } });
  });
});

test("resizing and generating say what they drop, and can be undone", async ({ editor, page, game }) => {
  const form = page.getByRole("dialog");
  await game.edit("field", { tool: "place", props: [{ kind: "box", position: [25, 25] }] });
  await editor.pad([22, 0], 2);
  await editor.button("Land").click();
  await editor.button("Resize…").click();
  await editor.radio("Size and cell").click();
  await editor.type("Width", 32);
  await editor.type("Depth", 32);
  await expect(editor.button("Resize")).toBeDisabled();
  await editor.button("Save them first").click();
  await expect(form.getByRole("alert").getByRole("paragraph")).toHaveText([
    /would crop \d+ edited points/,
    /^1 prop will stand off the map/,
  ]);
  await expect(form).toContainText("33 × 33");
  await expectAccessible(page, "[role=dialog]");
  expect([game.read("field").size, game.sample("height", [22, 0])]).toEqual([64, "2"]);
  await editor.button("Crop and resize").click();
  await expect(form).toBeHidden();
  expect(game.read("field").size).toBe(32);
  await expect(editor.button("Undo")).toBeDisabled();
  await editor.button("Undo this").click();
  await expect(editor.button("Redo this")).toBeVisible();
  expect([game.read("field").size, game.sample("height", [22, 0])]).toEqual([64, "2"]);

  await editor.button("Regenerate…").click();
  await editor.button("Regenerate").click();
  await expect(form).toBeHidden();
  expect(game.sample("height", [22, 0])).toBe(".");
  await editor.button("Undo this").click();
  await expect(editor.button("Redo this")).toBeVisible();

  await editor.button("Generate…").click();
  await expect(form.getByRole("alert")).toHaveText(/drops [1-9]\d+ sculpted points/);
  await editor.radio("Ridge").click();
  await editor.type("Relief", 9);
  await editor.type("Clearing", 5);
  await editor.button("Generate").click();
  await expect(form).toBeHidden();
  expect(game.read("field").landscape).toMatchObject({ style: "ridge", relief: 9, clearing: { radius: 5 } });
  expect(game.sample("height", [22, 0])).toBe(".");
  await editor.button("Undo this").click();
  await expect(editor.button("Redo this")).toBeVisible();
  expect([game.read("field").landscape, game.sample("height", [22, 0])]).toEqual([undefined, "2"]);
});

test.describe("in a game with no maps", () => {
  test.use({ map: null });

  test("the create form is offered, counts the cost and refuses by the field", async ({
    editor,
    page,
    game,
  }) => {
    const form = page.getByRole("dialog");
    const picture = () => form.getByRole("img").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    await expect(form).toBeHidden();
    await editor.button("Add a layer").click();
    await editor.button("New map…").click();
    await editor.type("Width", 8192);
    await expect(form.getByRole("term")).toHaveText(Array(5).fill(/\(derived\)$/));
    await expect(form.getByRole("definition")).toHaveText([
      /4,096 m/,
      /4,096 m/,
      /67,125,249/,
      /768 MiB/,
      /512 MiB/,
    ]);
    await editor.type("Width", 64.5);
    await expect(editor.field("Width")).toHaveAccessibleDescription(/whole number of cells/);
    await editor.type("Width", 64);
    await editor.radio("Island").click();
    await expect(form).toContainText(/65 × 65/);
    await editor.field("Name").fill("a/b");
    await editor.button("Create").click();
    await expect(editor.field("Name")).toHaveAccessibleDescription(/cannot name a map/);
    await expectAccessible(page, "[role=dialog]");

    const before = await picture();
    await editor.button("Roll another seed").click();
    await expect.poll(picture).not.toBe(before);
    const seed = Number(await editor.field("Seed").inputValue());
    const pad = await page.locator(".sketch-pad").boundingBox();
    await page.mouse.move(pad.x + pad.width / 4, pad.y + pad.height / 4);
    await page.mouse.down();
    await page.mouse.move(pad.x + pad.width * 0.75, pad.y + pad.height / 4);
    await page.mouse.up();
    await expect(form.getByRole("radio", { name: "Archipelago" }).locator("canvas")).toHaveAttribute(
      "width",
      "96",
    );
    await editor.type("Name", "isle");
    await editor.button("Discard").click();
    await expect(editor.button("Map: isle")).toBeVisible();
    await expect(editor.status).toHaveText("Saved");
    await expect(editor.button("New map…")).toBeHidden();
    const [{ kind, along }] = game.read("isle").landscape.sketch;
    expect([kind, along.flat().map(Math.round)]).toEqual(["range", [-16, -16, 16, -16]]);
    await editor.button("Land").click();
    await expect(page.getByText("64 m, in 1 m cells")).toBeVisible();
    expect(game.read("isle")).toMatchObject({ size: 64, landscape: { style: "island", seed } });
  });
});
