import { expect, test } from "vitest";
import { seeded } from "../../../tests/fixtures/seeded.ts";
import { propChanges } from "./prop-changes.ts";

const byName = (props) => new Map(props.map((prop) => [prop.name, prop]));

test("the changes turn any list into any other", () => {
  const random = seeded(1);
  const all = [..."abcdef"].flatMap((name) => [0, 1].map((yaw) => ({ name, yaw })));
  const someList = () => {
    const shuffled = all.map((prop) => [random(), prop]).sort(([a], [b]) => a - b);
    return [...byName(shuffled.slice(0, random() * 9).map(([, prop]) => prop)).values()];
  };
  for (let round = 0; round < 300; round++) {
    const [before, after] = [someList(), someList()];
    const { changed, removed } = propChanges(before, after);
    expect(byName([...before, ...changed].filter(({ name }) => !removed.has(name)))).toEqual(byName(after));
  }
});

test("a change, a removal and an addition name no other prop", () => {
  const [a, b, c, d, e] = [..."abcde"].map((name) => ({ name }));
  const moved = { name: "c", yaw: 1 };
  expect(propChanges([a, b, c, d], [a, moved, d, e])).toEqual({ changed: [moved, e], removed: new Set("b") });
});
