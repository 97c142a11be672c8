import { expect, test } from "vitest";
import { entriesOf } from "./entries.ts";
import { rowsOf } from "./outline-rows.ts";
import { INITIAL_MAP_STATUS } from "./status.ts";

const entries = entriesOf({
  ...INITIAL_MAP_STATUS,
  props: [
    { name: "inn", model: "house", group: "village" },
    { name: "well", kind: "cylinder", group: "village" },
    { name: "start", kind: "marker", properties: { type: "spawn", team: "Red" } },
  ],
  regions: [{ name: "vault", center: [0, 0], radius: 3, group: "secrets" }],
  hiddenGroups: ["secrets"],
});

test.each([
  ["", [], "field Groups -secrets -village Props -start"],
  ["", ["group village", "Props"], "field Groups -secrets -village --inn --well Props"],
  ["HOUSE", [], "Groups -village --inn"],
  ["village", [], "Groups -village --inn --well"],
  ["red spawn", ["Props"], "Props -start"],
  ["red house", [], ""],
])("the search %j, with %j flipped, lists %j", (search, flipped, listed) => {
  const rows = rowsOf("field", entries.values(), search, new Set(flipped));
  expect(rows.map(({ level, title }) => "-".repeat(level - 1) + title).join(" ")).toBe(listed);
});
