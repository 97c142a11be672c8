import { expect, test } from "vitest";
import { changeOfType, fieldsOfType, sharedBy, valueIn } from "./properties.ts";

test.each([
  ["3.5", 3.5],
  ["true", true],
  ['{"a": [1]}', { a: [1] }],
  ['"3"', "3"],
  ["red", "red"],
  ["007", "007"],
  ["null", "null"],
  ["1e999", "1e999"],
  ["76561198000000001", "76561198000000001"],
])("a new value typed as %s is %j", (text, value) => {
  expect(valueIn(text)).toEqual(value);
});

test("a change of type keeps what fits, drops what does not, and fills in what is required", () => {
  const fields = {
    team: { type: "choice", choices: ["red", "blue"], required: true },
    lives: { type: "integer", min: 1, required: true },
    note: { type: "string" },
    tint: { type: "colour" },
  };
  expect(changeOfType([{ type: "chest", team: "green", note: "hi", gold: 3 }], "spawn", fields)).toEqual({
    set: { type: "spawn", team: "red", lives: 1, gold: null },
    dropped: ["team", "gold"],
  });
});

test("names that every object inherits are neither types nor shared properties", () => {
  expect(fieldsOfType({}, "constructor")).toBeUndefined();
  expect(
    sharedBy([
      { a: [1], b: 2, toString: 1 },
      { a: [1], b: 3 },
    ]),
  ).toEqual({ a: [1] });
});
