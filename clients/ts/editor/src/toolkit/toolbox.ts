import { BRUSH_SETTINGS, type Brush, type Size } from "../state/brush.ts";
import { valuesOn, valuesToStore } from "../state/cell-scale.ts";
import type { Category } from "../state/hand.ts";
import { defaultsOf, type FieldsOf, fieldsOf } from "../state/setting.ts";
import type { Stores } from "../state/stores.ts";
import { FULL_BRUSH, footprintOf } from "./footprint.ts";
import type { Tool, ToolHandle, ToolState } from "./tool.ts";
import { createToolSettingsStore, type ToolSettingsStore } from "./tool-settings.ts";

/** The tool in hand and its state. With no tool, the footprint is the full brush's. */
export interface HeldTool extends ToolState {
  tool: Tool | undefined;
  /** The brush setting that is its radius, or the usual one if it has none. */
  size: Size;
}

/** The editor's tools and their settings. The rest of the editor reaches tools only through this. */
export class Toolbox {
  readonly all: readonly Tool[];
  readonly settings: ToolSettingsStore;
  readonly #stores: Stores;

  constructor(stores: Stores, tools: readonly Tool[]) {
    this.all = tools.toSorted((a, b) => a.key - b.key);
    this.settings = createToolSettingsStore(tools);
    this.#stores = stores;
  }

  named(name: string | undefined): Tool | undefined {
    return this.all.find((tool) => tool.name === name);
  }

  /** In the order of their keys. */
  inCategory(category: Category): Tool[] {
    return this.all.filter((tool) => tool.category === category);
  }

  /** The tool to pick up for a material or for Clear, when the one in hand has no use for it. */
  get painter(): Tool | undefined {
    return this.all.find((tool) => tool.paints);
  }

  get held(): HeldTool {
    const tool = this.named(this.#stores.hand.getState().tool);
    return { ...this.#stateOf(tool), tool, size: tool?.brush.size ?? "radius" };
  }

  /** The shared settings, with their values and ranges on the open map. */
  get brushFields(): FieldsOf<typeof BRUSH_SETTINGS> {
    const set = (change: object) =>
      this.#stores.brush.setState(valuesToStore(BRUSH_SETTINGS, change, this.#cell));
    return fieldsOf(BRUSH_SETTINGS, this.#brush, set, this.#cell);
  }

  handle(tool: Tool): ToolHandle {
    return {
      stores: this.#stores,
      state: () => this.#stateOf(tool),
      set: (change) =>
        this.settings.setState((all) => ({
          [tool.name]: { ...all[tool.name], ...valuesToStore(tool.settings, change, this.#cell) },
        })),
    };
  }

  /** Whether the tool in hand has a transient setting set, such as Copy's source. */
  get hasTransient(): boolean {
    const { tool, settings } = this.held;
    return Object.entries(transientDefaults(tool)).some(([name, value]) => settings[name] !== value);
  }

  resetTransient(tool: Tool | undefined): void {
    if (tool) this.handle(tool).set(transientDefaults(tool));
  }

  get #cell(): number {
    return this.#stores.status.getState().grid.cell;
  }

  get #brush(): Brush {
    return valuesOn(BRUSH_SETTINGS, this.#stores.brush.getState(), this.#cell);
  }

  #stateOf(tool: Tool | undefined): ToolState {
    const state = {
      settings: tool ? valuesOn(tool.settings, this.settings.getState()[tool.name] ?? {}, this.#cell) : {},
      brush: this.#brush,
      modifiers: this.#stores.modifiers.getState(),
    };
    const unused = tool?.isAllOrNothing?.(state) ? { strength: false, falloff: false } : {};
    return { ...state, footprint: footprintOf(state.brush, { ...(tool?.brush ?? FULL_BRUSH), ...unused }) };
  }
}

function transientDefaults(tool: Tool | undefined) {
  const transient = Object.entries(tool?.settings ?? {}).filter(([, setting]) => setting.isTransient);
  return defaultsOf(Object.fromEntries(transient));
}
