// The editor's live requirements on a real daemon, with no page.
import type { Edit } from "@spawnite/client";
import { expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { entriesOf } from "../../editor/src/state/entries.ts";
import { failuresOf, spotNameOf } from "../../editor/src/state/requirements.ts";
import { headlessEditor } from "../fixtures/headless-editor.ts";
import { gameWith } from "../fixtures/live.ts";

const FIELD = {
  size: 64,
  props: { spawn: { kind: "marker", position: [-20, 0] }, flag: { kind: "marker", position: [20, 0] } },
};
const ESCAPE = { route: { from: "spawn", to: "flag" }, reachable: true };
const WALL: Edit = {
  tool: "flatten",
  rect: [
    [-2, -32],
    [2, 32],
  ],
  level: 8,
};

async function open(map: object) {
  const game = await gameWith({ field: map });
  const asked: Request[] = [];
  const send = fetch;
  const network = { hold: Promise.resolve() };
  vi.stubGlobal("WebSocket", WebSocket);
  vi.stubGlobal("fetch", async (request, init) => {
    const isAsking = request instanceof Request && new URL(request.url).pathname.endsWith("/requirements");
    if (isAsking) asked.push(request);
    const reply = await send(request, init);
    if (isAsking) await network.hold;
    return reply;
  });
  const editor = await headlessEditor(new URL(game.url).origin, "field");
  onTestFinished(() => {
    editor.close();
    vi.useRealTimers();
    vi.unstubAllGlobals();
  });
  const status = () => editor.stores.status.getState();
  return {
    game,
    editor,
    asked,
    network,
    status,
    holds: () => Object.fromEntries([...status().verdicts].map(([name, { holds }]) => [name, holds])),
    broken: () => editor.stores.workspace.getState().broken,
    /** Has the verdicts fall due, and lets any wait for a lull run out. */
    async runOutLull() {
      vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
      editor.map().requirementWatcher.refresh();
      await vi.advanceTimersByTimeAsync(10_000);
      vi.useRealTimers();
    },
  };
}

test("an unsaved edit, its undo, a Save and another's edit each bring new verdicts, and a break is announced", async () => {
  const { game, editor, status, holds, broken } = await open({ ...FIELD, requirements: { escape: ESCAPE } });
  await expect.poll(holds).toEqual({ escape: true });
  expect(broken()).toBeUndefined();

  const staleness = new Set();
  editor.stores.status.subscribe(({ areVerdictsStale }) =>
    staleness.add(`${areVerdictsStale} ${holds().escape}`),
  );
  await editor.intents.edit(WALL);
  await expect.poll(broken).toEqual({ names: ["escape"], isSaved: false });
  expect(staleness).toContain("true true");
  await expect.poll(() => status().areVerdictsStale).toBe(false);
  expect(Math.abs(failuresOf(status())[0].at[0][0])).toBeLessThan(5);
  await editor.press("Ctrl+z");
  await expect.poll(holds).toEqual({ escape: true });
  expect(broken()).toBeUndefined();

  await editor.press("Ctrl+Shift+z", "Ctrl+s");
  expect(broken()).toEqual({ names: ["escape"], isSaved: true });
  await expect.poll(holds).toEqual({ escape: false });
  await game.edit("field", { ...WALL, level: 0, actor: "agent" });
  await expect.poll(holds).toEqual({ escape: true });
});

test("a stroke calls off the request under way, and none is sent until it ends", async () => {
  const { editor, asked, network, holds, runOutLull } = await open({
    ...FIELD,
    requirements: { escape: ESCAPE },
  });
  await expect.poll(holds).toEqual({ escape: true });
  let release: () => void;
  network.hold = new Promise((resolve) => {
    release = resolve;
  });
  asked.length = 0;
  await editor.intents.edit(WALL);
  await expect.poll(() => asked.length).toBe(1);

  const { drafting } = editor.map();
  const stroke = drafting.begin({ tool: "sculpt", at: [0, 20] });
  release();
  await runOutLull();
  expect([asked.map(({ signal }) => signal.aborted), holds()]).toEqual([[true], { escape: true }]);
  drafting.abandon(stroke);
  await expect.poll(holds).toEqual({ escape: false });
});

test("a map is not asked about until it has one, which can be added, changed, renamed, removed and brought back", async () => {
  const regions = { flag: { center: [0, 20], radius: 4 } };
  const { game, editor, asked, status, holds, runOutLull } = await open({ ...FIELD, regions });
  const { requirements } = editor.intents;
  await runOutLull();
  expect(asked).toEqual([]);

  // The region has the name of a prop, and is nearer.
  const entries = entriesOf(status());
  const route = { from: "spawn", to: spotNameOf(entries.get("region flag"), entries) };
  const name = await requirements.add({ route, reachable: true, length: { max: 35 } });
  await expect.poll(holds).toEqual({ "spawn-to-flag": true });
  await requirements.change(name, ["route", "to"], "flag");
  await expect.poll(holds).toEqual({ "spawn-to-flag": false });
  await requirements.change(name, ["length", "max"], undefined);
  await requirements.rename(name, "escape");
  await expect.poll(holds).toEqual({ escape: true });
  await requirements.remove("escape");
  expect(holds()).toEqual({});

  await editor.press("Ctrl+z", "Ctrl+s");
  expect(game.read("field").requirements).toEqual({ escape: ESCAPE });
});
