import { expect, test } from "vitest";
import { Mirror } from "./mirror.ts";

const delta = (parts) => ({
  type: "delta",
  revision: 2,
  actor: "a",
  summary: "",
  ops: [],
  patches: [],
  ...parts,
});
const patch = (grid, row, column, ...rows) => ({ grid: `/terrain/${grid}`, row, column, rows });

function mirrorOf(map) {
  const mirror = new Mirror();
  mirror.take({ type: "snapshot", revision: 1, epoch: "e", map });
  return mirror;
}

test("ops add, replace and remove in objects and lists, and leave the old map as it was", () => {
  const mirror = mirrorOf({ list: [1, 2, 3], "a/b~": 1, gone: 1 });
  const before = mirror.file;
  const ops = [
    { op: "add", path: "/list/1", value: 9 },
    { op: "add", path: "/list/-", value: null },
    { op: "remove", path: "/list/0" },
    { op: "replace", path: "/a~1b~0", value: 2 },
    { op: "remove", path: "/gone" },
  ];
  mirror.take(delta({ ops }));
  expect(mirror.file.map).toEqual({ list: [9, 2, 3, null], "a/b~": 2, revision: 2 });
  expect(before.map).toEqual({ list: [1, 2, 3], "a/b~": 1, gone: 1 });
});

test("a missing grid starts untouched, with points for heights and cells for the rest", () => {
  const mirror = mirrorOf({ size: 8, terrain: { size: 1, cell: 0.5 } });
  mirror.take(delta({ patches: [patch("height", 1, 1, "0.5 0"), patch("scatter/tree", 0, 0, ".*1 2")] }));
  expect(mirror.file.map.terrain.height).toEqual([". . .", ". 0.5 0", ". . ."]);
  expect(mirror.file.map.terrain.scatter).toEqual({ tree: [". 2", ". ."] });
});

test("__proto__ is a key like any other", () => {
  const mirror = mirrorOf({ size: 1 });
  const pollute = { op: "add", path: "/__proto__/polluted", value: 1 };
  expect(() => mirror.take(delta({ ops: [pollute] }))).toThrow("no such place");
  const ops = [{ op: "add", path: "/__proto__", value: {} }, pollute];
  mirror.take(delta({ ops, patches: [patch("__proto__/tree", 0, 0, "1")] }));
  expect(JSON.stringify(mirror.file.map)).toBe(
    '{"size":1,"__proto__":{"polluted":1},"terrain":{"__proto__":{"tree":["1"]}},"revision":2}',
  );
  expect([{}.polluted, {}.tree, mirror.file.map.polluted]).toEqual([undefined, undefined, undefined]);
});

test("a delta in several frames shows only once whole, and not at all if it is cut short", () => {
  const mirror = mirrorOf({ size: 1 });
  expect(mirror.take(delta({ patches: [patch("height", 0, 0, "7 7")], more: true }))).toBeUndefined();
  expect(mirror.file).toEqual({ map: { size: 1 }, revision: 1, epoch: "e" });
  mirror.interrupt();
  mirror.take(delta({ patches: [patch("height", 0, 0, "1")], more: true }));
  mirror.take(delta({ patches: [patch("height", 1, 1, "2")] }));
  expect(mirror.file.map.terrain.height).toEqual(["1 .", ". 2"]);
});

test("a delta that does not fit changes nothing", () => {
  const mirror = mirrorOf({ size: 1 });
  const ops = [{ op: "add", path: "/sea", value: 1 }];
  expect(() => mirror.take(delta({ ops, patches: [patch("height", 0, 1, "1 2")] }))).toThrow("does not fit");
  expect(mirror.file.map).toEqual({ size: 1 });
});
