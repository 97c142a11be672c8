// What the editor makes of dropped archives, on a real daemon, with no page.
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createApi } from "@spawnite/client";
import { expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { dropHandlers } from "../../editor/src/intents/drop-handlers.ts";
import { Drops } from "../../editor/src/intents/drops.ts";
import { headlessEditor } from "../fixtures/headless-editor.ts";
import { gameWith } from "../fixtures/live.ts";
import { block } from "../fixtures/models.ts";
import { zipOf } from "../fixtures/zip.ts";
import { imageOf } from "../viewer/pixels.ts";

const IMAGE = imageOf(() => [128, 128, 255]);
const { text, bin } = block().gltf("data/it.bin");
const GLTF = Buffer.from(text);

async function dropping() {
  vi.stubGlobal("WebSocket", WebSocket);
  const game = await gameWith({ field: { size: 32 } });
  const { origin } = new URL(game.url);
  const editor = await headlessEditor(origin, "field");
  onTestFinished(editor.close);
  const { stores, intents, map } = editor;
  const drops = new Drops(stores, dropHandlers({ api: createApi(origin), stores, intents, openMap: map }));
  const listed = (folder: string) => {
    const path = join(game.folder, "public", folder);
    return existsSync(path) ? readdirSync(path) : [];
  };
  return { ...editor, game, listed, drop: (zip) => drops.offer([new File([zip], "download.zip")]) };
}

test("a zipped model is added as a model, though its images are named as a texture set's", async () => {
  const { drop, listed, notice } = await dropping();
  await drop(
    zipOf({
      "cart/cart.gltf": GLTF,
      "cart/data/it.bin": bin,
      "cart/textures/wood_baseColor.png": IMAGE,
      "cart/textures/wood_normal.png": IMAGE,
      "__MACOSX/cart/._cart.gltf": Uint8Array.of(0),
    }),
  );
  expect([listed("models"), listed("textures")], notice()).toEqual([["cart"], []]);
});

test("a Poly Haven zip with a glTF is a material or a model, as the user answers", async () => {
  const { drop, listed, stores } = await dropping();
  const zip = zipOf({
    "mud_1k.gltf": GLTF,
    "data/it.bin": bin,
    "textures/mud_diff_1k.png": IMAGE,
    "textures/mud_nor_gl_1k.png": IMAGE,
  });
  const answering = async (label?: string) => {
    const dropped = drop(zip);
    await expect.poll(() => stores.workspace.getState().question).toBeDefined();
    const { answers } = stores.workspace.getState().question;
    answers.find((it) => it.label === label)?.run();
    stores.workspace.setState({ question: undefined });
    await dropped;
    return [listed("textures").length, listed("models").length];
  };
  expect(await answering()).toEqual([0, 0]);
  expect(await answering("Make a material")).toEqual([1, 0]);
  expect(await answering("Add the model")).toEqual([1, 1]);
});

test("a model's zip neither expands without bound nor writes outside its folder", async () => {
  const { drop, listed, notice, game } = await dropping();
  // It lists a size that this much could inflate to.
  const huge = Buffer.from(zipOf({ "a.glb": randomBytes(400_000) }));
  huge.writeUInt32LE(300 * 2 ** 20, huge.lastIndexOf("PK\x01\x02") + 24);
  await drop(huge);
  expect(notice()).toMatch(/^download.zip unpacks to over 256 MiB/);
  const whole = zipOf({ "a.glb": block().glb() });
  await drop(whole.subarray(0, whole.length - 8));
  expect([notice(), listed("models")]).toEqual([expect.stringMatching(/^download.zip cannot be/), []]);

  await drop(zipOf({ "../../out.glb": block().glb() }));
  const written = readdirSync(game.folder, { recursive: true }).filter((path) => /out\.glb$/.test(path));
  expect(written.filter((path) => !path.startsWith(join("public", "models")))).toEqual([]);
});
