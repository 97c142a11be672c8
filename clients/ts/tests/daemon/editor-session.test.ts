// The editor's state and session on a real daemon, with no page.
import { createApi, type Edit } from "@spawnite/client";
import { expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { OpenMap } from "../../editor/src/session/open-map.ts";
import { hasWork } from "../../editor/src/state/requests.ts";
import { createStores } from "../../editor/src/state/stores.ts";
import type { Game } from "../fixtures/game.ts";
import { gameWith } from "../fixtures/live.ts";

const FIELD = { field: { size: 64 } };
const pad = (x: number, level: number): Edit => ({ tool: "flatten", at: [x, 0], radius: 4, level });

async function openEditor(game: Game, name: string) {
  vi.stubGlobal("WebSocket", WebSocket);
  const [stores, url] = [createStores(), new URL(game.url).origin];
  stores.settings.setState({ actor: name, draft: name });
  const map = new OpenMap(url, createApi(url), "field", stores);
  onTestFinished(() => map.close());
  map.live.followGround();
  const status = () => stores.status.getState();
  await expect.poll(() => status().ready && status().otherDrafts).toBeTruthy();
  return {
    map,
    status,
    notice: () => stores.workspace.getState().notice?.text,
    heights: (...xs: number[]) => xs.map((x) => map.live.ground.heightAt(x, 0)),
    async answer(label: string) {
      await expect.poll(() => stores.workspace.getState().question).toBeDefined();
      const { answers } = stores.workspace.getState().question;
      stores.workspace.setState({ question: undefined });
      await answers.find((answer) => answer.label === label).run();
    },
  };
}

/** Ann's unsaved pad, as Bob's History lists it once she has left. */
async function abandonedDraft() {
  const game = await gameWith(FIELD);
  const [ann, bob] = [await openEditor(game, "ann"), await openEditor(game, "bob")];
  await ann.map.drafting.edit(pad(-20, 2));
  ann.map.close();
  await expect.poll(() => bob.status().otherDrafts).toMatchObject([{ abandoned: true }]);
  return { game, bob, listed: bob.status().otherDrafts[0] };
}

test("Discard and Continue here spare a draft that has been opened or changed since it was listed", async () => {
  const { game, bob, listed } = await abandonedDraft();
  const tryBoth = async () => {
    bob.map.otherDrafts.discard(listed);
    await bob.answer("Discard");
    await bob.map.otherDrafts.takeUp(listed);
    expect([bob.status().draft, bob.status().otherDrafts]).toMatchObject([undefined, [{ name: "ann" }]]);
    expect(bob.notice()).not.toMatch(/version|abandoned/);
  };
  const ann = await openEditor(game, "ann");
  await tryBoth();
  await ann.map.drafting.edit(pad(0, 3));
  ann.map.close();
  await expect.poll(() => bob.status().otherDrafts).toMatchObject([{ abandoned: true }]);
  await tryBoth();

  bob.map.otherDrafts.discard(bob.status().otherDrafts[0]);
  await bob.answer("Discard");
  expect(bob.status().otherDrafts).toEqual([]);
});

test("Continue here moves the work, and its first owner then has a draft of her own", async () => {
  const { game, bob, listed } = await abandonedDraft();
  await bob.map.otherDrafts.takeUp(listed);
  await bob.map.drafting.edit(pad(0, 3));
  const ann = await openEditor(game, "ann");
  await ann.map.drafting.edit(pad(20, 4));
  bob.map.drafting.reverse("undo");
  await expect.poll(() => bob.heights(-20, 0, 20)).toEqual([2, 0, 0]);
  expect(ann.heights(-20, 0, 20)).toEqual([0, 0, 4]);
});

test("undoing a commit under your own unsaved work is no conflict", async () => {
  const { map, status } = await openEditor(await gameWith(FIELD), "ann");
  await map.drafting.edit(pad(0, 2));
  await map.drafting.save();
  await map.drafting.edit(pad(3, 5));
  await map.history.refresh();
  map.history.reverse(status().commits[0]);
  await expect.poll(() => status().commits).toHaveLength(2);
  expect(status().draft.conflicts).toEqual([]);
  expect(await map.drafting.save()).toBe(true);
});

async function answeredRequest({ overUnsavedWork }: { overUnsavedWork: boolean }) {
  const game = await gameWith(FIELD);
  const ann = await openEditor(game, "ann");
  const asAgent = (route: string, body = {}) =>
    fetch(new URL(route, game.url), { method: "POST", body: JSON.stringify({ ...body, actor: "builder" }) });
  if (overUnsavedWork) await ann.map.drafting.edit(pad(-20, 1));
  await ann.map.requests.send({ words: "Two pads", at: [0, 0] });
  await asAgent("/requests/1/take");
  for (const edit of [pad(0, 2), pad(20, 3)]) await asAgent("/maps/field/terrain", edit);
  await asAgent("/requests/1/answer", { answer: "Done" });
  const request = () => ann.status().requests[0];
  const expectWork = async (isThere: boolean) => {
    const seen = () => [hasWork(request()), ...ann.heights(0, 20)];
    await expect.poll(seen).toEqual(isThere ? [true, 2, 3] : [false, 0, 0]);
  };
  await expectWork(true);
  return { ...ann, request, expectWork };
}

test("a request's commits go back and forth by its pin and by History, and the pin follows", async () => {
  const { map, status, request, expectWork } = await answeredRequest({ overUnsavedWork: false });
  const byPin = (isThere: boolean) => map.requests.reverse(isThere ? "redo" : "undo", request());
  const byHistory = async () => {
    await map.history.refresh();
    map.history.reverse(status().commits.at(-1));
  };
  for (const [turn, reverse] of [byPin, byPin, byPin, byHistory, byHistory, byPin].entries()) {
    const isThere = turn % 2 === 1;
    await reverse(isThere);
    await expectWork(isThere);
    expect(request().redoable, `turn ${turn}`).toBe(!isThere);
  }
});

test("a pin follows its work in the draft through Undo, Redo and Reset", async () => {
  const { map, request, expectWork } = await answeredRequest({ overUnsavedWork: true });
  const { drafting, requests } = map;
  const turns = [
    () => requests.reverse("undo", request()),
    () => drafting.reverse("undo"),
    () => drafting.drop("reset"),
    () => drafting.reverse("undo"),
    () => [1, 2].map(() => drafting.reverse("undo")),
    () => [1, 2].map(() => drafting.reverse("redo")),
    () => requests.reverse("undo", request()),
    () => requests.reverse("redo", request()),
  ];
  for (const [turn, act] of turns.entries()) {
    await act();
    await expectWork(turn % 2 === 1);
  }
});

test("Save asks before it drops unsaved work that a smaller map has left outside", async () => {
  const game = await gameWith(FIELD);
  const { map, status, answer } = await openEditor(game, "ann");
  for (const edit of [pad(0, 2), pad(25, 3)]) await map.drafting.edit(edit);
  await game.edit("field", { tool: "resize", size: 32, crop: true });
  await expect.poll(() => status().draft.problem?.code).toBe("would-crop");
  expect(await map.drafting.save()).toBe(false);
  expect(status().draft.unsaved).not.toBeNull();
  await answer("Save the rest");
  expect([status().draft.unsaved, await game.heightAt("field", 0, 0)]).toEqual([null, 2]);
});

test("a refusal advises the editor's own controls", async () => {
  const game = await gameWith({ field: { size: 64, hills: { amplitude: 20, wavelength: 30 } } });
  const { map, notice } = await openEditor(game, "ann");
  await map.drafting.edit({ tool: "layer", action: "add", name: "mesa" });
  await map.drafting.edit({ tool: "layer", action: "lock", name: "mesa" });
  await map.drafting.edit({ ...pad(0, 2), layer: "mesa" });
  expect(notice()).toMatch(/is locked: unlock it first\.$/);
  const along = [
    [-20, 0],
    [-10, 5],
  ];
  await map.drafting.edit({ tool: "road", along, maxGrade: 1 });
  expect(notice()).toMatch(/: raise Max grade, or lengthen the road\.$/);
});

test("a Save at the instant of a rename lands", async () => {
  const game = await gameWith(FIELD);
  const { map } = await openEditor(game, "ann");
  await map.drafting.edit(pad(0, 2));
  const saved = new Promise((resolve) => map.live.on("renamed", () => resolve(map.drafting.save())));
  await fetch(new URL("/maps/field", game.url), { method: "PATCH", body: '{ "name": "lawn" }' });
  expect(await saved).toBe(true);
  expect(await game.heightAt("lawn", 0, 0)).toBe(2);
});
