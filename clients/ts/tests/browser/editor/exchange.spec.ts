import { readdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Download, Page } from "@playwright/test";
import { PNG } from "pngjs";
import { expect, test } from "./fixture.ts";

async function dropAll(page: Page, files: Record<string, Uint8Array>): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of files) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, bytes]) => ({ name, bytes: [...bytes] })),
  );
  await page.locator("canvas[role=application]").dispatchEvent("drop", { dataTransfer });
}

const drop = (page: Page, name: string, bytes: Uint8Array) => dropAll(page, { [name]: bytes });

test("a dropped RAW is asked its width and imported, exported for Unity and undone, and then paint and a survey", async ({
  editor,
  page,
  game,
}) => {
  const form = page.getByRole("dialog");
  // 12 × 8, and white at its eastern half.
  const levels = Uint16Array.from({ length: 96 }, (_, at) => (at % 12 < 6 ? 0 : 65535));
  await drop(page, "step.r16", new Uint8Array(levels.buffer));
  await expect(form).toContainText("make no square");
  await editor.button("12×8").click();
  await editor.type("Highest", 6);
  await expect(form).toContainText("From 0 to 6 m high");
  await editor.button("Import").click();
  await expect(form).toBeHidden();
  await editor.expectHeight([20, 0], 6);

  await editor.button("Land").click();
  await expect(page.getByText("The land is an imported image, from 0 to 6 m")).toBeVisible();
  await editor.button("Export…").click();
  await editor.radio("Unity").click();
  await expect(form).toContainText("X 64, Y 6, Z 64");
  const downloads: Download[] = [];
  page.on("download", (download) => downloads.push(download));
  await editor.button("Download").click();
  await expect
    .poll(() => downloads.map((it) => it.suggestedFilename()))
    .toEqual(["field.raw", "field.raw.json"]);
  const raw = await readFile(await downloads[0].path());
  expect([raw.length, raw.readUInt16LE(0), raw.readUInt16LE(128)]).toEqual([65 * 65 * 2, 0, 65535]);
  // A form cannot be left while it works, and the files leave just before it is done.
  await expect(editor.button("Download")).toBeEnabled();
  await page.keyboard.press("Escape");
  await expect(form).toBeHidden();
  await editor.button("Undo this").click();
  await editor.expectHeight([20, 0], 0);

  const splat = new PNG({ width: 4, height: 4 });
  splat.data.fill(Uint8Array.of(0, 255, 0, 255));
  await drop(page, "weights.png", PNG.sync.write(splat));
  await page.getByRole("combobox", { name: "Green lays" }).click();
  await page.getByRole("option", { name: "snow" }).click();
  await editor.button("Import").click();
  await expect(form).toBeHidden();
  await editor.save();
  expect(game.paintAt([0, 0])).toBe("snow");

  // Far too steep for this map, so it is offered as a new one, at its own spacing.
  const header = "ncols 9\nnrows 9\nxllcorner 500000\nyllcorner 4000000\ncellsize 500\n";
  await drop(page, "Big Peak.asc", Buffer.from(header + "100 200 300 400 900 400 300 200 100\n".repeat(9)));
  await expect(form).toContainText("4,000 m, in 500 m cells");
  await editor.button("Import").click();
  await expect(editor.button("Map: big-peak")).toBeVisible();
  expect(await game.heightAt("big-peak", 0, 0)).toBe(900);
});

test("a second download is read by its sidecar, and cancelling its new map leaves no files", async ({
  editor,
  page,
  game,
}) => {
  await game.edit("field", { tool: "flatten", at: [0, -20], radius: 8, level: 4 });
  const exported = async (route: string) => {
    const reply = await fetch(new URL(`/maps/field/export/${route}?preset=unity`, game.url));
    return new Uint8Array(await reply.arrayBuffer());
  };
  const files = { "wood (1).raw": await exported("r16"), "wood.raw (1).json": await exported("r16/sidecar") };
  await editor.pad([0, 16], 2);
  await dropAll(page, files);
  await expect(page.getByRole("dialog")).toContainText("Filled in from wood.raw (1).json");
  await drop(page, "package.json", Buffer.from("{}"));
  const refusal = page.locator(".passing", { hasText: "is not the sidecar" });
  const isOnTop = await refusal.evaluate((notice: HTMLElement) => {
    const { x, y, width, height } = notice.getBoundingClientRect();
    notice.style.pointerEvents = "auto";
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    notice.style.pointerEvents = "";
    return notice.contains(top);
  });
  expect(isOnTop).toBe(true);
  await editor.radio("New map").click();
  await editor.button("Import").click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Cancel" }).click();
  await expect(editor.button("Import")).toBeEnabled();
  expect(await readdir(dirname(game.path("field")))).toEqual(["field.json"]);

  await editor.button("Import").click();
  await editor.button("Save").click();
  await expect(editor.button("Map: wood-1")).toBeVisible();
  const heights = [await game.heightAt("wood-1", 0, -20), await game.heightAt("wood-1", 0, 20)];
  expect([heights, game.sample("height", [0, 16])]).toEqual([[expect.closeTo(4), expect.closeTo(0)], "2"]);
});

test("Export and Send to agent carry on once the daemon is back", async ({ editor, page, game }) => {
  const form = page.getByRole("dialog");
  await editor.button("Land").click();
  await editor.button("Export…").click();
  await game.stop();
  await editor.radio("Unity").click();
  await expect(form).toContainText("did not answer");
  await game.start();
  await expect(editor.button("Download")).toBeEnabled();
  await expect(form).not.toContainText("did not answer");
  await page.keyboard.press("Escape");

  await game.stop();
  await editor.click([0, 8], "right");
  await editor.row("Send to agent").click();
  await editor.type("What you want", "A pond");
  await expect(form).toContainText("did not answer");
  await game.start();
  await expect(form).toContainText("grass · 0 m");
  await expect(form).not.toContainText("did not answer");

  game.setHung(true);
  await editor.button("Send").click();
  await game.stop();
  await expect(form).toContainText("did not answer");
  await game.start();
  await expect(form).not.toContainText("did not answer");
  await editor.button("Send").click();
  await expect(editor.notice).toContainText("Request 1 will wait");
});

test("heights under sculpted ground wait for a choice, and Generate names the rules that it replaces", async ({
  editor,
  page,
  game,
}) => {
  const form = page.getByRole("dialog");
  await game.edit("field", { tool: "flatten", at: [0, 0], radius: 8, level: 2 });
  const slope = Uint16Array.from({ length: 81 }, (_, at) => (at % 9) * 8000);
  await drop(page, "slope.r16", new Uint8Array(slope.buffer));
  await expect(editor.radio("Keep heights")).not.toBeChecked();
  await expect(editor.button("Import")).toBeDisabled();
  await editor.radio("Keep heights").click();
  await editor.button("Import").click();
  await expect(form).toBeHidden();
  expect([await game.heightAt("field", -3, 0), await game.heightAt("field", 3, 0)]).toEqual([2, 2]);

  await game.edit("field", { tool: "fields", set: { ground: { rules: [{ material: "snow", above: 9 }] } } });
  await editor.button("Land").click();
  await editor.button("Generate…").click();
  await expect(form.getByRole("alert")).toContainText("1 ground rule");
});

test("tiles in an unknown unit are asked for it, and a dragged part of them comes at its true size", async ({
  editor,
  page,
  game,
}) => {
  const form = page.getByRole("dialog");
  // Two tiles of 20 × 21 samples, a tenth of a unit apart. The ground rises by 1 m a column.
  const tile = (first: number) => {
    const row = Array.from({ length: 20 }, (_, column) => first + column).join(" ");
    return Buffer.from(
      `ncols 20\nnrows 21\nxllcorner ${first / 10}\nyllcorner 10\ncellsize 0.1\n${`${row}\n`.repeat(21)}`,
    );
  };
  await dropAll(page, { "west.asc": tile(0), "east.asc": tile(20) });
  await editor.radio("New map").click();
  await expect(form).toContainText("choose its unit under Ground in");
  await page.getByRole("combobox", { name: "Ground in" }).click();
  await page.getByRole("option", { name: "metres" }).click();
  await expect(form).toContainText("3.9 × 2 m, in 0.1 m cells");

  const { x, y, width, height } = await page.locator(".part-picker").boundingBox();
  await page.mouse.move(x + (width * 13) / 39, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width + 30, y + height + 30);
  await page.mouse.up();
  await expect(form).toContainText("27 × 11 of 40 × 21");
  await editor.type("Exaggerate", 2);
  await expect(form).toContainText("Heights multiplied by 2");
  await editor.button("Import").click();
  await expect(editor.button("Map: west")).toBeVisible();
  expect(game.read("west")).toMatchObject({ size: [2.6, 1], cell: 0.1 });
  expect([await game.heightAt("west", -1.3, 0), await game.heightAt("west", 1.3, 0)]).toEqual([26, 78]);
});

test("a file that is refused for its heights is offered a range", async ({ editor, page, game }) => {
  const heights = Float32Array.from({ length: 81 }, (_, at) => at * 500);
  await drop(page, "tall.r32", new Uint8Array(heights.buffer));
  await editor.type("Highest", 12);
  await editor.button("Import").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await game.heightAt("field", 32, 32)).toBe(12);
});

test("the level downloads as glTF, with its scatter instanced if asked", async ({ editor, page, game }) => {
  await game.edit("field", { tool: "fields", set: { scatter: { treeRound: 0.5 } } });
  await editor.button("Land").click();
  await editor.button("Export…").click();
  await page.getByRole("combobox", { name: "Format" }).click();
  await page.getByRole("option", { name: "The whole level, glTF" }).click();
  await expect(page.getByRole("dialog")).toContainText(/[1-9]\d* instances of scatter/);
  await page.getByRole("switch", { name: "Instanced" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), editor.button("Download").click()]);
  expect(download.suggestedFilename()).toBe("field.glb");
  expect((await readFile(await download.path())).includes("EXT_mesh_gpu_instancing")).toBe(true);
});
