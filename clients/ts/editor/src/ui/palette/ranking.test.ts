import { expect, test } from "vitest";
import { ranked } from "./ranking.ts";

const ITEMS = [
  { label: "Crossroads", aside: "Go to region" },
  { label: "Line", about: "A fence beside a road" },
  { label: "Pad", aside: "Road works" },
  { label: "Old road" },
  { label: "Road stays under a grade" },
  { label: "Road", aside: "Shape tool" },
  { label: "Écluse…" },
];

test.each([
  ["road", ["Road", "Road stays under a grade", "Old road", "Pad", "Line", "Crossroads"]],
  ["  GRADE ro", ["Road stays under a grade"]],
  ["shape road", ["Road"]],
  ["écl", ["Écluse…"]],
  ["river", []],
  ["[(", []],
  ["", ITEMS.map(({ label }) => label)],
])("%j finds %j", (text, labels) => {
  expect(ranked(ITEMS, text).map(({ label }) => label)).toEqual(labels);
});
