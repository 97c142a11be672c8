import { FIELD } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

test("two browsers save apart, then on the same spot", async ({ editor: first, openAnother, game }) => {
  await first.button("Settings").click();
  await first.type("Your name", "<b>west</b>");
  await first.button("Settings").click();
  const second = await openAnother();
  await first.pad([-16, 0], 1);
  await expect(second.page.getByRole("main").getByText("<b>west</b> · flatten")).toBeVisible();
  await second.pad([16, 0], 2);
  await first.save();
  await second.expectHeight([-16, 0], 1);
  await expect(second.alert).toBeHidden();
  await second.save();
  expect([game.sample("height", [-16, 0]), game.sample("height", [16, 0])]).toEqual(["1", "2"]);

  await first.pad([0, 16], 3);
  await second.pad([0, 16], 4);
  await second.expectHeight([0, 16], 4);
  await game.expectDrafted("toward 4 m");
  await first.save();
  await expect(second.alert).toContainText("Changed on disk");
  await expect(second.page.getByRole("main").getByText("Also changed by <b>west</b>")).toBeVisible();
  await second.button("Save").click();
  await expect(second.notice).toContainText("Not saved");
  expect(game.sample("height", [0, 16])).toBe("3");
  await second.button("Reload").click();
  await second.expectHeight([0, 16], 3);
  await second.button("Undo").click();
  await second.expectHeight([0, 16], 4);
  await second.button("Save anyway").click();
  await expect(second.status).toHaveText("Saved");
  expect([game.sample("height", [-16, 0]), game.sample("height", [0, 16])]).toEqual(["1", "4"]);

  await second.pad([0, -16], 5);
  await game.expectDrafted("toward 5 m");
  await second.page.close();
  await first.button("History").click();
  await first.button("Continue here").dblclick();
  await first.save();
  await expect(first.page.getByRole("alertdialog")).toBeHidden();
  expect(await first.notice.textContent()).not.toContain("Unknown draft");
  expect(game.sample("height", [0, -16])).toBe("5");
});

test("an agent edits under unsaved work, and its edit alone is undone", async ({ editor, page, game }) => {
  const actor = "<i>agent</i>";
  await editor.pad([-16, 0], 2);
  await page.keyboard.press("Escape");
  const [east, north] = [await editor.pixels([16, 0]), await editor.pixels([-16, -16])];
  const outlined = expect(page.locator(".label.commit")).toHaveText(actor);
  const told = expect(editor.notice).toContainText(`${actor} painted`);
  await game.edit("field", { tool: "paint", at: [16, 0], radius: 8, material: "snow", actor });
  await Promise.all([outlined, told]);
  await expect.poll(() => editor.changed([16, 0], east)).toBeGreaterThan(0.3);
  expect(await editor.changed([-16, -16], north)).toBe(0);
  await expect(editor.alert).toBeHidden();
  await editor.save();
  expect([game.sample("height", [-16, 0]), game.paintAt([16, 0])]).toEqual(["2", "snow"]);

  await editor.button("History").click();
  await editor.button("Undo revision 1").click();
  await expect(editor.button("Redo revision 1")).toBeVisible();
  expect([game.sample("height", [-16, 0]), game.paintAt([16, 0])]).toEqual(["2", undefined]);
  await editor.button("Redo revision 1").click();
  await expect(editor.button("Undo revision 1")).toBeVisible();
  expect(game.paintAt([16, 0])).toBe("snow");

  await editor.pad([-16, 0], 5);
  await editor.expectHeight([-16, 0], 5);
  await game.expectDrafted("toward 5 m");
  await game.edit("field", { tool: "flatten", at: [-16, 0], level: 1, actor });
  await editor.button("Reload").click();
  await editor.expectHeight([-16, 0], 1);
  await expect(editor.status).toHaveText("Saved");

  await editor.button("History").click();
  await editor.button("Undo revision 2").click();
  await expect(page.getByRole("alertdialog")).toContainText(`${actor} has since changed`);
  await editor.button("Undo anyway").click();
  await expect.poll(() => game.sample("height", [-16, 0])).toBe(".");
});

test.describe(() => {
  test.use({ map: { ...FIELD, cell: 0.25, sea: 0, hills: { amplitude: 3, wavelength: 20 } } });

  test("an agent's long edit shows, and can be cancelled", async ({ editor, page, game }) => {
    const paint = { tool: "paint", all: true, where: { shoreWithin: 64 } };
    const edits = Array.from({ length: 1000 }, (_, at) => ({ ...paint, material: at % 2 ? "sand" : "dirt" }));
    const outcome = game.edit("field", { edits, actor: "builder" }).catch((error) => error.message);
    await expect(page.getByRole("main")).toContainText("builder: ");
    await page.getByRole("button", { name: /^Cancel: / }).click();
    expect(await outcome).toContain('"cancelled"');
    await expect(page.getByRole("progressbar")).toBeHidden();
    await expect(editor.status).toHaveText("Saved");
  });
});
