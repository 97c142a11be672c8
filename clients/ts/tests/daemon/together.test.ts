import { createApi } from "@spawnite/client";
import { expect, test } from "vitest";
import WebSocket from "ws";
import { follow, gameWith } from "../fixtures/live.ts";

const FLAT = { size: 64 };
const HILL = { tool: "sculpt", at: [0, 0], height: 2 };

test("a daemon beyond loopback takes the token as an option or in its link, and nothing without it", async () => {
  const game = await gameWith({ field: FLAT }, ["--host", "0.0.0.0"]);
  const { token } = game.address();
  const link = `${game.url}/?token=${token}`;
  expect((await createApi(game.url).GET("/maps")).error.code).toBe("unauthorized");
  for (const api of [createApi(game.url, { token }), createApi(link)]) {
    expect((await api.GET("/maps")).data.maps[0].name).toBe("field");
  }
  for (const options of [{ token }, { url: link }]) {
    expect((await follow(game, "field", options)).file).toMatchObject(FLAT);
  }
});

test("a map opened on a draft keeps its strokes out of the file, and tells what is unsaved", async () => {
  const game = await gameWith({ field: FLAT });
  const live = await follow(game, "field", { draft: "try" });
  const told = [];
  live.on("draft", (draft) => told.push(draft));
  expect((await live.beginStroke(HILL).end()).draft).toBe("try");
  await expect.poll(() => live.draft?.unsaved?.points).toBeGreaterThan(0);
  expect(told.at(-1)).toBe(live.draft);
  expect(game.read("field")).toEqual(FLAT);

  const params = { path: { map: "field", draft: "try" } };
  await createApi(game.url).POST("/maps/{map}/drafts/{draft}/save", { params });
  await expect.poll(() => live.draft?.unsaved).toBeNull();
  expect(await game.heightAt("field", 0, 0)).toBe(2);
});

test("others see a cursor, again after a restart, and no longer once its owner leaves", async () => {
  const game = await gameWith({ field: FLAT });
  const watcher = await follow(game, "field", { presence: true });
  const sculptor = await follow(game, "field", { actor: "sculptor" });
  const cursor = { at: [3, -4], tool: "smooth", radius: 6 };
  sculptor.shareCursor(cursor);
  await expect.poll(() => watcher.peers).toMatchObject([{ actor: "sculptor", ...cursor }]);
  await game.stop();
  await expect.poll(() => watcher.peers).toEqual([]);
  await game.start();
  await expect.poll(() => watcher.peers).toMatchObject([{ actor: "sculptor", ...cursor }]);
  sculptor.close();
  await expect.poll(() => watcher.peers).toEqual([]);
});

test("a stroke whose answer is lost is drawn again, and committed once", async () => {
  let lost = 0;
  class LosesAnAnswer extends WebSocket {
    emit(name, ...rest) {
      if (name !== "message" || lost > 0 || !String(rest[0]).includes('"type":"answer"')) {
        return super.emit(name, ...rest);
      }
      lost++;
      this.terminate();
      return true;
    }
  }
  const game = await gameWith({ field: FLAT });
  const live = await follow(game, "field", { WebSocket: LosesAnAnswer });
  const stroke = live.beginStroke(HILL);
  stroke.move([4, 0]);
  expect((await stroke.end()).revision).toBe(1);
  expect(lost).toBe(1);
  expect(await game.heightAt("field", 0, 0)).toBe(2);
  expect((await live.beginStroke(HILL).end()).revision).toBe(2);
});
