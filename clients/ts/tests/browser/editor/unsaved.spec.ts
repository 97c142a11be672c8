import { execFileSync } from "node:child_process";
import { binary, Game } from "../../fixtures/game.ts";
import { FIELD } from "./editor-page.ts";
import { expect, test } from "./fixture.ts";

test("work held while the daemon is away or hung outlasts the page, and is made once", async ({
  editor,
  page,
  game,
}) => {
  const leave = async () => {
    page.once("dialog", (dialog) => dialog.accept());
    await page.goto("about:blank");
  };
  await editor.pad([-16, 0], 2);
  await editor.press([16, 0], [16, 8]);
  await game.stop("SIGKILL");
  await expect(editor.status).toHaveText("Offline");
  await page.mouse.up();
  await expect(editor.alert).toContainText("Your unsaved edits are safe");
  await leave();
  await game.start();
  await editor.open();
  await editor.expectHeight([16, 6], 2);

  game.setHung(true);
  await editor.type("Sea", -4);
  await expect(editor.alert).toContainText("The daemon is not answering", { timeout: 15_000 });
  await expect(editor.status).toHaveText("Offline");
  await editor.pad([0, 20], 3);
  await leave();
  // It now reads what the closed page sent it, which the next page sends again.
  game.setHung(false);
  await editor.open();
  await editor.expectHeight([0, 20], 3);
  await editor.save();
  expect([game.read("field").sea, game.sample("height", [16, 6])]).toEqual([-4, "2"]);
  for (let step = 0; step < 3; step++) await editor.button("Undo").click();
  await editor.expectHeight([16, 6], 0);
  await editor.expectHeight([-16, 0], 2);
});

test("the page does not call work safe that the browser would not store", async ({ editor, page, game }) => {
  await editor.pad([-16, 0], 2);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  game.setHung(true);
  await editor.drag([16, 0], [16, 8]);
  await expect(editor.alert).toContainText("Keep this page open");
  game.setHung(false);
  await expect(editor.alert).toBeHidden();
  await editor.expectHeight([16, 6], 2);
});

test("with the storage full a road can still be laid, and leaving asks first", async ({ editor, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await editor.hold("Shape", "Road");
  for (const x of [-20, 0, 20]) await editor.click([x, -10]);
  await expect(editor.notice).toContainText("3 points");
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await expect(editor.status).toHaveText("Unfinished");
});

test("held work waits for its own game while another's daemon has the port", async ({
  editor,
  page,
  game,
}) => {
  await editor.pad([-16, 0], 2);
  await editor.press([16, 0], [16, 8]);
  await game.stop("SIGKILL");
  await expect(editor.status).toHaveText("Offline");
  await page.mouse.up();
  const other = new Game();
  try {
    other.write("field", FIELD);
    other.url = game.url;
    await other.start(["--allow-origin", game.editorUrl]);
    await expect(editor.alert).toContainText("Another game’s daemon has this port");
    const { drafts } = await (await fetch(new URL("/maps/field/drafts", other.url))).json();
    expect(drafts).toEqual([]);
  } finally {
    await other.remove();
  }
  await game.start();
  await expect(editor.alert).toBeHidden();
  await editor.expectHeight([16, 6], 2);
});

test("work held for a map that is then renamed is offered to it under its new name", async ({
  editor,
  page,
  game,
}) => {
  await editor.pad([-16, 0], 2);
  await editor.press([16, 0], [16, 8]);
  await game.stop("SIGKILL");
  await expect(editor.status).toHaveText("Offline");
  await page.mouse.up();
  page.once("dialog", (dialog) => dialog.accept());
  await page.goto("about:blank");
  await game.start();
  execFileSync(binary("spawnite"), ["map", "rename", "field", "farm", "--game", game.folder]);
  await page.goto(`${game.editorUrl}/?quality=minimum`);
  await expect(page.getByRole("alertdialog")).toContainText("edits held for field on farm");
  await editor.button("Make them here").click();
  await editor.expectHeight([16, 6], 2);
});

test("a refusal goes when the daemon is back, or the file is mended", async ({ editor, page, game }) => {
  await editor.pad([0, 0], 2);
  await game.expectDrafted("toward 2 m");
  await game.stop();
  await expect(editor.status).toHaveText("Offline");
  await editor.click([16, 0]);
  await expect(editor.notice).toContainText("Edits are off");
  await game.start();
  await expect(editor.status).toHaveText("Unsaved");
  expect(await editor.notice.textContent()).toBe("");

  game.write("field", "{ size");
  await expect(editor.alert).toContainText("line 1");
  await page.keyboard.press("Control+s");
  await expect(editor.notice).toContainText("Not saved");
  game.write("field", FIELD);
  await expect(editor.alert).toBeHidden();
  expect(await editor.notice.textContent()).not.toContain("Not saved");
});

test("work left on another branch is never called saved, and can be brought along", async ({
  editor,
  page,
  game,
}) => {
  game.git("init", "-b", "main");
  game.git("add", "src");
  game.git("commit", "-m", "Add a field");
  await editor.pad([0, 0], 2);
  await game.expectDrafted("toward 2 m");
  const said = await editor.status.evaluateHandle((status) => {
    const said = [];
    const note = () => said.push(status.textContent);
    new MutationObserver(note).observe(status, { attributes: true });
    return said;
  });
  game.git("switch", "-c", "ridge");
  await expect(editor.status).toHaveText("Parked");
  expect(await said.jsonValue()).not.toContain("Saved");
  await page.reload();
  await expect(editor.status).toHaveText("Parked");
  await expect(editor.alert).toContainText("unsaved edits on the git branch main");
  await editor.button("Bring them here").click();
  await editor.save();
  expect(game.sample("height", [0, 0])).toBe("2");
});

test("a daemon that restarts on a broken file keeps the draft in sight, and a held stroke waits", async ({
  editor,
  page,
  game,
}) => {
  await editor.pad([-16, 0], 2);
  await game.expectDrafted("toward 2 m");
  const restartBroken = async (meanwhile = async () => {}) => {
    await game.stop("SIGKILL");
    await expect(editor.status).toHaveText("Offline");
    await meanwhile();
    game.write("field", '{\n  "size": 64,\n<<<<<<< HEAD\n');
    await game.start();
    await expect(editor.alert).toContainText("line 3");
    await expect(editor.status).toHaveText("Unsaved");
  };
  await restartBroken();
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(editor.status).toHaveText("Unsaved");
  game.write("field", FIELD);
  await expect(editor.alert).toBeHidden();

  await editor.pad([0, 20], 3);
  await editor.press([16, 0], [16, 8]);
  await restartBroken(() => page.mouse.up());
  game.write("field", FIELD);
  await editor.expectHeight([16, 6], 3);
  await editor.expectHeight([-16, 0], 2);
});
