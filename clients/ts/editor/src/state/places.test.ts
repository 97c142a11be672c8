import { gridOf } from "@spawnite/client";
import { expect, test } from "vitest";
import { findPlaces, spotIn } from "./places.ts";

const GRID = gridOf({ size: 65_536 });
const ENTRIES = ["old-mill", "mill-pond", "Mill", "12 40"].map((name) => ({ is: "prop", name, prop: {} }));
const found = (text: string) => findPlaces(text, ENTRIES, GRID).places.map((it) => it.spot ?? it.entry.name);

test.each([
  "-30000,12.5",
  " -30000 12.5 ",
  "[−30000, 12.5]",
  "-30000, 12.5, 7",
  "x -30000.0 z 12.5 height 3.00 m",
])("%s is a spot", (text) => expect(spotIn(text)).toEqual([-30_000, 12.5]));

test.each(["", "12", "12, north", "1, 2, 3, 4", "NaN, 1", "1e999, 0"])("“%s” is no spot", (text) => {
  expect(spotIn(text)).toBeUndefined();
});

test("a whole name comes before one that starts so, and a spot before any name", () => {
  expect(found("mill")).toEqual(["Mill", "mill-pond", "old-mill"]);
  expect(found("12 40")).toEqual([[12, 40], "12 40"]);
});

test("a spot off the map is refused with the map's edges", () => {
  expect(findPlaces("40000, 0", ENTRIES, GRID)).toEqual({
    places: [],
    problem: expect.stringContaining("x runs from -32768 to 32768"),
  });
});
