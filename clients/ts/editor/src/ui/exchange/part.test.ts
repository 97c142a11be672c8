import { expect, test } from "vitest";
import { partBetween, partWithin } from "./part.ts";

test("a drag either way takes the samples at its corners, within the part that is shown", () => {
  expect(partBetween([0, 0, 1201, 601], [0.5, 1], [0.25, 0.5])).toEqual([300, 300, 301, 301]);
  expect(partBetween([300, 300, 301, 301], [0, 0.5], [1, 1])).toEqual([300, 450, 301, 151]);
});

test("a part has at least two samples each way, and stays in the file", () => {
  expect(partBetween([10, 10, 5, 5], [1, 0], [1, 0])).toEqual([13, 10, 2, 2]);
  expect(partWithin([90, 500, 50, 0], { width: 100, height: 40 })).toEqual([90, 38, 10, 2]);
});
