import { createApi } from "@spawnite/client";
import { expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { createIntents } from "../../editor/src/intents/intents.ts";
import { OpenMap } from "../../editor/src/session/open-map.ts";
import { createStores } from "../../editor/src/state/stores.ts";
import { gameWith } from "../fixtures/live.ts";

/** The editor's state and session on a real daemon, with no page. */
async function openEditor() {
  vi.stubGlobal("WebSocket", WebSocket);
  const game = await gameWith({ field: { size: 32 } });
  const [stores, url] = [createStores(), new URL(game.url).origin];
  const map = new OpenMap(url, createApi(url), "field", stores);
  onTestFinished(() => map.close());
  const intents = createIntents(stores, [], () => map);
  map.live.followGround();
  await expect.poll(() => stores.status.getState().layers).toHaveLength(1);
  const active = () =>
    stores.status.getState().layers.find(({ id }) => id === stores.workspace.getState().activeLayer);
  const settled = () => expect.poll(() => stores.status.getState().pending).toBe(0);
  const draw = () => {
    const stroke = map.drafting.begin({ tool: "flatten", at: [0, 0], radius: 2, level: 3 });
    stroke.move([8, 0]);
    map.drafting.finish(stroke);
  };
  const writingAfter = async (step: "undo" | "redo") => {
    intents.undo.reverse(step);
    await settled();
    return active().name;
  };
  const sculpted = async () => {
    await map.drafting.save();
    await map.statusFetcher.readLayers();
    return stores.status.getState().layers.flatMap(({ name, points }) => (points > 0 ? [name] : []));
  };
  return { ...intents, game, stores, active, draw, settled, sculpted, writingAfter };
}

type Editor = Awaited<ReturnType<typeof openEditor>>;
const rename = ({ layers, active }: Editor) => layers.change(active(), { action: "rename", newName: "mesa" });

test.each<[string, (editor: Editor) => Promise<unknown>, (editor: Editor) => unknown, string]>([
  ["a rename", async () => {}, rename, "mesa"],
  ["the undo of a rename", rename, ({ undo }) => undo.reverse("undo"), "layer"],
  ["a new layer", async () => {}, ({ layers }) => layers.add(), "layer-2"],
  [
    "an unlock",
    ({ layers, active }) => layers.change(active(), { action: "lock" }),
    ({ layers, active }) => layers.change(active(), { action: "unlock" }),
    "layer",
  ],
])(
  "a stroke that begins before %s is answered lands whole, on the right layer",
  async (_, prepare, act, name) => {
    const editor = await openEditor();
    await editor.layers.add();
    await prepare(editor);
    act(editor);
    editor.draw();
    expect(await editor.sculpted()).toEqual([name]);
    expect([await editor.game.heightAt("field", 0, 0), await editor.game.heightAt("field", 6, 0)]).toEqual([
      3, 3,
    ]);
  },
);

test("Undo and Redo leave the tools on the layer that they were on at that step", async () => {
  const { active, layers, writingAfter } = await openEditor();
  await layers.add();
  await layers.add();
  expect([await writingAfter("undo"), await writingAfter("redo")]).toEqual(["layer", "layer-2"]);
  for (const action of ["remove", "collapse"] as const) {
    await layers.change(active(), { action });
    expect([active().name, await writingAfter("undo")]).toEqual(["layer", "layer-2"]);
  }
});

test("a refusal goes when the next try is made", async () => {
  const { active, draw, layers, settled, stores } = await openEditor();
  await layers.add();
  await layers.change(active(), { action: "lock" });
  draw();
  await settled();
  expect(stores.workspace.getState().notice?.text).toContain("is locked");
  await layers.change(active(), { action: "unlock" });
  expect(stores.workspace.getState().notice).toBeUndefined();
});

test("Reset to base here resets only the masked ground of the active layer", async () => {
  const { game, layers, sculpted, spots, stores } = await openEditor();
  await layers.add();
  await sculpted();
  for (const [x, level] of [
    [-4, 2],
    [4, 6],
  ])
    await game.edit("field", { tool: "flatten", at: [x, 0], radius: 2, level, layer: "layer" });
  await game.edit("field", { tool: "sculpt", at: [0, 6], radius: 1 });
  const onBottom = await game.heightAt("field", 0, 6);
  stores.brush.setState({ masked: true, where: { below: 5 } });
  spots.act("reset", { point: { x: 0, y: 0, z: 0 }, entity: undefined });
  await sculpted();
  const heights = [
    [-4, 0],
    [4, 0],
    [0, 6],
  ].map(([x, z]) => game.heightAt("field", x, z));
  expect(await Promise.all(heights)).toEqual([0, 6, onBottom]);
});
