import { afterEach, expect, test, vi } from "vitest";
import { recordedControls } from "../../../tests/fixtures/controls.ts";
import { PARAMETERS } from "../generated/parameters.ts";
import { CATEGORIES } from "../state/hand.ts";
import { TOOLS } from "./index.ts";

afterEach(() => {
  vi.unstubAllGlobals();
});

/** Gives a function that loads the page again, in a browser that has stored these settings. */
function browserWith(stored: Record<string, unknown>) {
  const items = new Map(
    Object.entries(stored).map(([key, state]) => [key, JSON.stringify({ state, version: 0 })]),
  );
  const localStorage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  };
  vi.stubGlobal("localStorage", localStorage);
  vi.stubGlobal("window", { localStorage });
  return () => {
    const page = recordedControls();
    return { ...page, settings: () => page.intents.toolbox.settings.getState() };
  };
}

test("each tool has its own name, and the keys of a category count up from 1", () => {
  expect(new Set(TOOLS.map(({ name }) => name)).size).toBe(TOOLS.length);
  for (const category of CATEGORIES) {
    const keys = TOOLS.filter((tool) => tool.category === category).map(({ key }) => key);
    expect(keys.toSorted()).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9].slice(0, keys.length));
  }
});

test("no setting's range leaves that of the API's parameter, or leaves out its own default", () => {
  const numbers = TOOLS.flatMap((tool) =>
    Object.entries(tool.settings)
      .filter(([, setting]) => setting.range)
      .map(([name, setting]) => ({
        name: `${tool.name}.${name}`,
        ...setting,
        api: PARAMETERS[tool.name]?.[name],
      })),
  );
  const wrong = numbers.filter(
    ({ range: { min, max }, default: value, api = {} }) =>
      min < api.min || min <= api.above || max > api.max || value < min || value > max,
  );
  expect(numbers.map(({ name }) => name)).toContain("road.maxGrade");
  expect(wrong).toEqual([]);
});

test("a tool's settings outlast a reload, but not those that belong to one place", () => {
  const load = browserWith({});
  const { set } = load();
  set({ tool: "copy", yaw: 45, source: [1, 2] });
  set({ tool: "fill", region: "field" });
  const { copy, stamp, fill } = load().settings();
  expect([copy.yaw, stamp.yaw, copy.source, fill.region]).toEqual([45, 0, undefined, undefined]);
});

test("the settings that 0.1.0 stored reach their tools, and stay", () => {
  const old = {
    radius: 12,
    material: "sand",
    clay: true,
    seed: 7,
    stampYaw: 30,
    copyYaw: -15,
    riverMaterial: "mud",
  };
  const load = browserWith({ "spawnite.brush": old });
  load().set({ strength: 0.2 });
  const { brush, settings } = load();
  expect(brush.getState()).toMatchObject({ radius: 12, material: "sand", strength: 0.2 });
  expect(settings()).toMatchObject({
    sculpt: { clay: true },
    noise: { seed: 7 },
    stamp: { seed: 7, yaw: 30 },
    copy: { yaw: -15 },
    road: { material: undefined },
    river: { material: "mud" },
  });
});

test.each([null, "text", { terrace: 3 }, { terrace: { step: "high", gone: 1 }, unknown: {} }])(
  "stored as %j, a tool has its defaults",
  (stored) => {
    const { settings } = browserWith({ "spawnite.tools": stored })();
    expect(settings().terrace).toEqual({ step: 2, sharpness: 0.7 });
  },
);

test.each([
  ["Escape", ({ press }) => press("Escape")],
  ["another tool", ({ press }) => press("2", "3")],
])("%s drops Copy's source and keeps its other settings", (_, leave) => {
  const page = recordedControls();
  page.intents.hand.holdTool("copy");
  page.set({ source: [1, 2] });
  page.press("r");
  leave(page);
  const { tool, settings } = page.intents.toolbox.held;
  expect([tool.name, settings.source, settings.yaw]).toEqual(["copy", undefined, 15]);
});
