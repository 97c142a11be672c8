import { FIELD } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

test.use({ map: { ...FIELD, scatter: { treeRound: 0.3 } } });

test("a kind is given a density and settings in Land, and thinned by its own brush", async ({
  editor,
  page,
  game,
}) => {
  await page.keyboard.press("Control+5");
  await page.getByRole("button", { name: /^rockFlat/ }).click();
  await editor.type("Density", 0.8);
  await editor.type("Spacing", 4);
  await editor.type("Sink", 0.1);
  await editor.radio("None").click();
  await editor.button("Add a condition").click();
  await editor.row("Lower than").click();
  await expect(page.getByRole("button", { name: /^rockFlat/ })).toContainText("80%, lower than 5 m");

  await page.keyboard.press("Control+1");
  await page.keyboard.press("c");
  await page.keyboard.press("3");
  await page.getByRole("combobox", { name: "Kind" }).click();
  await page.getByRole("option", { name: "rockFlat" }).click();
  await editor.radio("Thin").click();
  await editor.click([8, 8]);
  await editor.save();

  const { scatter, terrain } = game.read("field");
  const rockFlat = { spacing: 4, sink: 0.1, collision: "none", where: { below: 5 } };
  expect(scatter).toEqual({ treeRound: 0.3, rockFlat: 0.8, kinds: { rockFlat } });
  expect([terrain.scatter, Number(game.sample("kinds.rockFlat", [8, 8]))]).toEqual([undefined, 0.75]);
});
