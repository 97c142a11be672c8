import { expect, test } from "vitest";
import { replacing } from "./merge-patch.ts";

test("a patch takes out what has gone at any depth, and gives lists whole", () => {
  const old = { sink: 1, scale: [1, 2], where: { above: 3, noise: { scale: 9, above: 0.2 } } };
  const next = { sink: undefined, align: undefined, scale: [1, 3], where: { noise: { scale: 9 } } };
  expect(replacing(old, next)).toStrictEqual({
    sink: null,
    scale: [1, 3],
    where: { above: null, noise: { scale: 9, above: null } },
  });
  expect(replacing(old, undefined)).toBeNull();
});
