import { attempt } from "../state/attempt.ts";
import { checkedFields, createPersistedStore } from "../state/persisted.ts";
import { defaultsOf, mapSettings } from "../state/setting.ts";
import type { Tool } from "./tool.ts";

type Values = Record<string, unknown>;

export type ToolSettingsStore = ReturnType<typeof createToolSettingsStore>;

/** Each tool's own settings, by the tool's name. The browser remembers them. */
export function createToolSettingsStore(tools: readonly Tool[]) {
  const byTool = <Value>(valueFor: (tool: Tool) => Value) =>
    Object.fromEntries(tools.map((tool) => [tool.name, valueFor(tool)]));
  const restore = ({ settings }: Tool, stored: unknown): Values => ({
    ...defaultsOf(settings),
    ...checkedFields(
      stored,
      mapSettings(settings, ({ check }) => check),
    ),
  });
  const old = storedByFirstRelease();
  const store = createPersistedStore<Record<string, Values>>(
    "tools",
    byTool((tool) => restore(tool, old[tool.name])),
    byTool((tool) => (stored: unknown) => (stored ? restore(tool, stored) : undefined)),
  );
  // Stores them now, since the next change to the brush drops the old ones.
  store.setState({});
  return store;
}

/** Version 0.1.0 stored every tool's settings with the brush's. */
function storedByFirstRelease(): Record<string, Values> {
  const old: Values = attempt(() => JSON.parse(localStorage.getItem("spawnite.brush") ?? "").state) ?? {};
  const sameNames = ["sculpt", "flatten", "erode", "hydro", "noise", "scatter", "terrace"];
  return {
    ...Object.fromEntries(sameNames.map((tool) => [tool, old])),
    stamp: { ...old, height: old.stampHeight, mode: old.stampMode, yaw: old.stampYaw },
    copy: { ...old, yaw: old.copyYaw },
    road: { ...old, material: old.roadMaterial },
    river: { ...old, material: old.riverMaterial },
  };
}
