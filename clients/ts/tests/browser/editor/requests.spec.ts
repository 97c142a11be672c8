import { FIELD } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

test.use({
  map: { ...FIELD, props: { crate: { kind: "box", position: [0, -16], scale: 4 } } },
  permissions: ["clipboard-read", "clipboard-write"],
});

test("an agent takes a request over unsaved work, answers on its pin, and is undone in one step", async ({
  editor,
  page,
  game,
}) => {
  const asAgent = async (route: string, body = {}) => {
    const request = { method: "POST", body: JSON.stringify({ ...body, actor: "builder" }) };
    return (await fetch(new URL(route, game.url), request)).json();
  };
  await editor.pad([-16, 0], 2);
  await editor.click([-16, 0], "right");
  await editor.row("Send to agent").click();
  const form = page.getByRole("dialog");
  await expect(form).toContainText("spawnite mcp install");
  await expect(form).toContainText("grass · 2 m");
  await editor.field("What you want").fill("<i>A mound</i> east of here");
  await editor.button("Copy as text").click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/east of here.*On the map field.*grass · 2 m.*--draft/s);
  await editor.button("Send").click();
  await editor.button("Request 1: Waiting for an agent").click();
  const card = page.getByRole("dialog", { name: "Request 1" });
  await expect(card).toContainText("No agent is connected");
  await expect(card).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(card).toBeHidden();

  const { request } = await asAgent("/requests/wait");
  expect(request).toMatchObject({
    words: "<i>A mound</i> east of here",
    height: 2,
    draft: expect.any(String),
  });
  const picture = await fetch(new URL("/requests/1/picture", game.url));
  expect(picture.headers.get("content-type")).toBe("image/jpeg");
  await expect(editor.button("Request 1: builder is working")).toContainText("<i>A mound</i>");
  await asAgent("/maps/field/terrain", {
    tool: "fill",
    rect: [
      [10, 10],
      [20, 20],
    ],
    level: 3,
  });
  await asAgent("/maps/field/terrain", { tool: "sculpt", at: [15, -15], radius: 5, height: 1 });
  await asAgent("/requests/1/answer", { answer: "Raised it 3 m" });
  await editor.expectHeight([15, 15], 3);
  expect(game.sample("height", [15, 15])).toBe(".");

  await editor.button("Request 1: Done by builder").click();
  await expect(card).toContainText(/2 edits.*Raised it 3 m/);
  await editor.button("Undo: request 1").click();
  await expect(editor.button("Request 1: Undone")).toBeVisible();
  await editor.button("Redo: request 1").click();
  await expect(card).toContainText(/Done by builder.*2 edits/);
  await editor.button("Undo: request 1").click();
  await expect(editor.button("Request 1: Undone")).toBeVisible();
  await editor.button("Dismiss: request 1").click();
  await editor.expectHeight([15, 15], 0);
  await editor.expectHeight([15, -15], 0);
  await editor.expectHeight([-16, 0], 2);

  await page.keyboard.press("Escape");
  await editor.click([0, -16], "right");
  await editor.row("Make a copy").click();
  const waiting = asAgent("/requests/wait", { timeout: 100 });
  await expect(form).toContainText("builder is waiting");
  await editor.button("Send").click();
  expect((await waiting).request).toMatchObject({
    words: "Make a copy of crate beside it.",
    prop: "crate",
    at: [0, -16],
  });
  await asAgent("/requests/2/answer", { answer: "There is no room", declined: true });
  await editor.button("Request 2: builder could not do it").click();
  await editor.button("Dismiss: request 2").click();
  await expect(editor.button("Request 2: builder could not do it")).toBeHidden();

  await editor.click([0, -16], "right");
  await editor.row("Add behaviour").click();
  await expect(editor.field("What you want")).toBeFocused();
  await page.keyboard.insertText("spin");
  await page.keyboard.press("Enter");
  await editor.button("Request 3: Waiting for an agent").click();
  await expect(page.getByRole("dialog")).toContainText("Add a behaviour to crate: spin");
  await editor.button("Cancel: request 3").click();
  await expect(editor.button("Request 3: Cancelled")).toBeVisible();
});
