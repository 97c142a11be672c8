import { expect, test } from "vitest";
import { numberIn } from "./numbers.ts";

test.each([
  [" 12 ", 12],
  ["1,5", 1.5],
  ["−.5 m", -0.5],
  ["3m", 3],
  ["", undefined],
  ["m", undefined],
  ["3 km", undefined],
  ["2*4", undefined],
  ["1.2.3", undefined],
  ["1,076", 1076],
  ["-1,076.25 m", -1076.25],
  ["1,000,000", 1e6],
  ["1.076,5", 1076.5],
  ["1 076", 1076],
  ["1’076.5", 1076.5],
  ["1.076", 1.076],
  ["0,125", 0.125],
  ["1,07", 1.07],
  ["1076,125", 1076.125],
  ["1,076,5", undefined],
  ["1,07,600", undefined],
])("“%s” in a field of metres is %s", (text, number) => {
  expect(numberIn(text, "m", false)).toBe(number);
});

test("in a language with a decimal comma, one comma is the decimal mark", () => {
  const typed = ["1,076", "1.076", "1.076,5", "1 076,5"];
  expect(typed.map((text) => numberIn(text, "", true))).toEqual([1.076, 1.076, 1076.5, 1076.5]);
});
