import { expect, test } from "vitest";
import { figuresOf, isComplete, nameFor, placesOf, withValue } from "./requirement-fields.ts";
import { requirementsIn } from "./requirements.ts";

const fieldsOf = (requirement) => [
  ...placesOf(requirement).map(({ label, site }) => `${label} ${site}`),
  ...figuresOf(requirement, (site) => site === "yard").map(
    ({ label, value, whenEmpty }) => `${label} ${value ?? whenEmpty}`,
  ),
];

test.each([
  [{ route: { from: "spawn", to: [4, 2] } }, ["From spawn", "To 4,2", "Max length any"]],
  [{ route: { among: ["a", "b"] }, reachable: false }, ["Place 1 a", "Place 2 b"]],
  [
    { route: { pairs: [["a", "b"]] }, spread: { max: 5 } },
    ["From 1 a", "To 1 b", "Max length any", "Max spread 5"],
  ],
  [
    { stats: { places: ["yard"] }, height: { min: 0, max: 3 } },
    ["Place yard", "Min height 0", "Max height 3"],
  ],
  [{ entrances: { into: [0, 0], radius: 9 }, count: 0 }, ["Place 0,0", "Radius 9", "Ways in 0"]],
  [{ profile: { path: "pass" }, grade: { max: 8 } }, ["Road pass", "Max grade 8"]],
])("%j has the fields %j", (requirement, fields) => {
  expect(fieldsOf(requirement)).toEqual(fields);
});

test("a change keeps the rest, and emptying a measure's only bound takes the measure out", () => {
  const fair = { route: { pairs: [["a", "b"]], wade: 0 }, length: { max: 9 } };
  expect(withValue(fair, ["route", "pairs", 0, 1], [1, 2])).toEqual({
    ...fair,
    route: { pairs: [["a", [1, 2]]], wade: 0 },
  });
  expect(withValue(fair, ["length", "max"], undefined)).toStrictEqual({ route: fair.route });
});

test.each([
  [{ entrances: { into: "" }, count: 2 }, false],
  [{ entrances: { into: "spawn" }, count: 2 }, false],
  [{ entrances: { into: "spawn", radius: 9 }, count: 2 }, true],
  [{ entrances: { into: "yard" }, count: 2 }, true],
])("whether %j can be added is %s", (requirement, expected) => {
  expect(isComplete(requirement, (site) => site === "yard")).toBe(expected);
});

test("a new one never takes the name of another, which it would change", () => {
  const walk = { route: { from: "spawn", to: "regions.camp" } };
  expect(nameFor(walk, new Map([["spawn-to-camp", walk]]))).toBe("spawn-to-camp-2");
});

test.each([["level 3"], [["sword"]], [{ gold: 5, key: null, door: { needs: "key" } }]])(
  "a game's own %j under the key is no requirement",
  (data) => expect(requirementsIn(data).size).toBe(0),
);
