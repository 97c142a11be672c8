import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FIELD } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

test("a prop is placed, moved and undone, and follows the ground both ways", async ({
  editor,
  page,
  game,
}) => {
  await page.keyboard.press("Control+3");
  await expect(editor.radio("box").locator("img")).toBeVisible();
  await editor.radio("box").click();
  await editor.click([-16, 8]);
  await expect(editor.inspector.getByRole("heading")).toHaveText("box");
  await editor.click([-16, 20]);
  await expect(editor.inspector.getByRole("heading")).toHaveText("box-2");
  await page.keyboard.press("Escape");
  await expect(editor.radio("box")).not.toBeChecked();
  for (const [field, value] of Object.entries({ x: -20, z: 16, Yaw: 30, Scale: 3 }))
    await editor.type(field, value);
  await editor.save();
  const { box, "box-2": moved } = game.read("field").props;
  expect(box).toEqual({
    kind: "box",
    position: [expect.closeTo(-16, 0), expect.closeTo(8, 0)],
    yaw: 0,
    scale: 1,
  });
  expect(moved).toEqual({ kind: "box", position: [-20, 16], yaw: 30, scale: 3 });

  await editor.pad([-20, 16], 2);
  await page.keyboard.press("Escape");
  await editor.click([-20, 16]);
  await expect(editor.inspector).toContainText("on the ground at 2 m");
  await page.keyboard.press("Control+z");
  await expect(editor.inspector).toContainText("on the ground at 0 m");

  await editor.click([-20, 16], "right");
  await editor.row("Delete").click();
  await expect(editor.inspector).toBeHidden();
  // The deletion, the scale, the yaw and both moves.
  for (let step = 0; step < 5; step++) await page.keyboard.press("Control+z");
  await editor.save();
  expect(game.read("field").props["box-2"]).toEqual({
    ...box,
    position: [box.position[0], expect.closeTo(20, 0)],
  });
  await editor.button("Entities").click();
  await expect(page.getByRole("treeitem", { level: 2 })).toHaveText(["overviewview", "boxbox", "box-2box"]);
});

/** A glTF of one level triangle, 1 m up. */
function awning(): string {
  const bytes = Buffer.from(new Float32Array([-4, 1, 4, 4, 1, 4, 0, 1, -4]).buffer);
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [-4, 1, -4], max: [4, 1, 4] },
    ],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [
      { byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` },
    ],
  });
}

test("a game's model has a card, and its prop is picked, copied and deleted", async ({
  editor,
  page,
  game,
}) => {
  mkdirSync(join(game.folder, "public"));
  writeFileSync(join(game.folder, "public/awning.gltf"), awning());
  writeFileSync(join(game.folder, "src/models.json"), JSON.stringify({ awning: { path: "awning.gltf" } }));
  const bare = await editor.pixels([-16, 8]);
  await editor.button("Assets").click();
  await expect(editor.radio("awning").locator("img")).toBeVisible();
  await editor.radio("awning").click();
  await editor.click([-16, 8]);
  await expect(editor.inspector).toBeVisible();
  await editor.radio("awning").click();
  await page.keyboard.press("Escape");
  await expect(editor.inspector).toBeHidden();
  await expect.poll(() => editor.changed([-16, 8], bare)).toBeGreaterThan(0.3);

  await editor.click([-16, 8]);
  await page.keyboard.press("Control+d");
  await expect(editor.inspector.getByRole("heading")).toHaveText("awning-2");
  await editor.save();
  expect(game.read("field").props).toMatchObject({
    awning: { model: "awning" },
    // A metre clear of the first, which is 8 m wide.
    "awning-2": { model: "awning", position: [expect.closeTo(-7, 0), expect.closeTo(8, 0)] },
  });
  await page.keyboard.press("Delete");
  await editor.save();
  expect(Object.keys(game.read("field").props)).toEqual(["awning"]);
});

test.describe(() => {
  test.use({ map: { ...FIELD, scatter: { rockBoulder: 0.9 } } });

  test("a scattered rock is made editable, and another removed", async ({ editor, page, game }) => {
    // South of the bars that lie over the view.
    const listed = await fetch(new URL("/maps/field/scatter?rect=-26,-16:-4,26", game.url));
    const [first, second] = (await listed.json()).instances;
    await editor.pixels(first.spot);
    await editor.click(first.spot);
    await editor.button("Make editable").click();
    await expect(editor.inspector.getByRole("heading")).toHaveText("rock1");
    await page.keyboard.press("Escape");
    await editor.click(second.spot, "right");
    await editor.row("Remove this").click();
    await editor.save();
    const { props, terrain } = game.read("field");
    expect(props.rock1).toMatchObject({ kind: "rockBoulder", position: first.spot });
    expect(terrain.erased.rock.toSorted()).toEqual([first.spot, second.spot].toSorted());
  });
});
