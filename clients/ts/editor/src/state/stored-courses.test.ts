import { expect, test } from "vitest";
import { recordedControls } from "../../../tests/fixtures/controls.ts";
import { storeCourses } from "./stored-courses.ts";

/** A page with Road in hand, on a browser's storage. */
function pageOn(items: Map<string, string>, map = "field", game = "/games/farm") {
  const { stores, intents, controls } = recordedControls();
  stores.status.setState({ game });
  const { reread, isOnlyInPage } = storeCourses(stores, () => ({
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  }));
  const open = (name: string) => {
    stores.status.setState({ map: name, ready: false });
    stores.status.setState({ ready: true });
  };
  const lay = (...eastings: number[]) => {
    for (const x of eastings) {
      controls.gesture.press({ x, y: 0, z: 0 });
      controls.gesture.release();
    }
  };
  open(map);
  intents.hand.holdTool("road");
  return {
    stores,
    intents,
    controls,
    reread,
    isOnlyInPage,
    open,
    lay,
    points: () => intents.courses.held.points.join(" "),
  };
}

test("a course lasts through a reload, and Undo then takes its last point", () => {
  const items = new Map();
  pageOn(items).lay(-30, 0, 30);
  const { intents, points } = pageOn(items);
  expect(points()).toBe("-30,0 0,0 30,0");
  intents.undo.reverse("undo");
  expect(pageOn(items).points()).toBe("-30,0 0,0");
});

test("each map has its own course, which follows a rename", () => {
  const items = new Map();
  const { stores, open, lay, points } = pageOn(items);
  lay(-30, 30);
  open("other");
  expect(points()).toBe("");
  open("field");
  stores.status.setState({ map: "lawn" });
  expect([points(), pageOn(items, "lawn").points(), pageOn(items).points()]).toEqual([
    "-30,0 30,0",
    "-30,0 30,0",
    "",
  ]);
});

test("another game's map of the same name has its own course", () => {
  const items = new Map();
  pageOn(items).lay(-30, 30);
  const other = pageOn(items, "field", "/games/moon");
  expect(other.points()).toBe("");
  other.lay(5, 25);
  expect(pageOn(items).points()).toBe("-30,0 30,0");
});

test("a course that one tab applies leaves the storage and the other tab", async () => {
  const items = new Map();
  const [first, second] = [pageOn(items), pageOn(items)];
  first.lay(-30, 30);
  second.reread();
  expect(second.points()).toBe("-30,0 30,0");
  await first.controls.gesture.apply();
  second.reread();
  expect([second.points(), items.size]).toEqual(["", 0]);
});

test("a course that 0.1.0 stored is read, and is known to be stored", () => {
  const page = pageOn(new Map([["spawnite.courses.field./games/farm", '{"road":[[1,2]],"river":[]}']]));
  expect([page.points(), page.isOnlyInPage()]).toEqual(["1,2", false]);
});

test.each(["{", "null", '{"road":[[1]]}', '{"road":[["a",2]]}'])(
  "stored as %s, there is no course",
  (text) => {
    expect(pageOn(new Map([["spawnite.courses.field./games/farm", text]])).points()).toBe("");
  },
);
