import type { Spot } from "@spawnite/client";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { StrokeSink } from "../session/drafting.ts";
import type { MakeEdit } from "../session/make-edit.ts";
import type { Brush } from "../state/brush.ts";
import type { Category } from "../state/hand.ts";
import type { Modifiers } from "../state/modifiers.ts";
import type { FieldsOf, Settings, ValuesOf } from "../state/setting.ts";
import type { MapStatus } from "../state/status.ts";
import type { Stores } from "../state/stores.ts";
import type { GroundPoint } from "../state/workspace.ts";
import type { CourseEdits } from "./courses.ts";
import type { BrushParts, Footprint } from "./footprint.ts";
import type { ToolGesture } from "./gesture.ts";
import type { Mark } from "./mark.ts";

/** All that the editor knows of a tool. `Own` describes its own settings. */
export interface Tool<Own extends Settings = Settings> {
  name: string;
  category: Category;
  /** The digit that picks it up, within its category. */
  key: number;
  Icon: LucideIcon;
  /** Its tooltip. */
  description: string;
  /** For the status bar. */
  hints: Hint[];
  /** The shared brush settings that it uses. */
  brush: BrushParts;
  settings: Own;
  /** Makes what turns its presses and drags into edits, once for each map that is opened. */
  gesture(context: ToolContext<Own>): ToolGesture;

  /** The controls for its settings, under the brush's. */
  Panel?(props: ToolProps<Own>): ReactNode;
  /** Shown over the view, for a tool of several steps. */
  Bar?(props: ToolProps<Own>): ReactNode;
  /** Its rows in the ground's menu. */
  Menu?(props: ToolProps<Own>): ReactNode;
  cursor?(state: ToolState<Own>, map: MapStatus): ToolCursor;

  /** Set if it lays out points that outlast the tool until they are applied. `prompt` asks for the first. */
  course?: {
    prompt: string | ((state: ToolState<Own>) => string);
    /** How many points it needs, if not two. */
    leastPoints?(state: ToolState<Own>): number;
  };
  /** The Clear button's tooltip, if the tool uses Clear. */
  clearTip?: string;
  /** Whether strength and falloff have no effect now. */
  isAllOrNothing?(state: Omit<ToolState<Own>, "footprint">): boolean;
  /** Whether it now lays the brush's material, or clears paint. */
  paints?(state: ToolState<Own>): boolean;
  /** Whether it now levels to the brush's level. */
  levels?(state: ToolState<Own>): boolean;
  /** Called when the user chooses a material, whichever tool is in hand. */
  onMaterial?(tool: ToolHandle<Own>): void;
  /** Takes the eyedropper's height, in place of the brush's level. */
  onHeight?(tool: ToolHandle<Own>, metres: number): void;
  /** Called when R is pressed. */
  onTurn?(tool: ToolHandle<Own>, degrees: number): void;
}

/** Checks a definition against its own settings, and hides their type from the rest of the editor. */
export function defineTool<Own extends Settings>(tool: Tool<Own>): Tool {
  return tool as Tool;
}

/** What something does, and the keys or the motions that do it. */
export type Hint = [does: string, ...keys: string[]];

export interface ToolState<Own extends Settings = Settings> {
  settings: ValuesOf<Own>;
  brush: Brush;
  modifiers: Modifiers;
  footprint: Footprint;
}

export interface ToolProps<Own extends Settings = Settings> extends ToolState<Own> {
  fields: FieldsOf<Own>;
}

/** Reads and changes one tool's state. */
export interface ToolHandle<Own extends Settings = Settings> {
  stores: Stores;
  state(): ToolState<Own>;
  set(change: Partial<ValuesOf<Own>>): void;
}

/** What a tool's gesture may use of the open map. */
export interface ToolContext<Own extends Settings = Settings> extends ToolHandle<Own> {
  edit: MakeEdit;
  strokes: StrokeSink;
  courses: CourseEdits;
  /** The ground's height without any preview. Off the map, the height at its edge. */
  heightAt(spot: Spot): number;
  /** The name of the lake or river at a spot. Rejects when the daemon is away. */
  waterAt(spot: Spot): Promise<string | undefined>;
  /** How near a press must be to grab something at this point, in metres. */
  reachAt(point: GroundPoint): number;
}

/** How a tool shows on the ground, besides the outline of its footprint. */
export interface ToolCursor {
  /** The footprint's colour. */
  fill?: string;
  /** Leaves the footprint unfilled, so that a preview shows. */
  isHollow?: boolean;
  marks?: Mark[];
  /** A line to draw on the ground, in short pieces. */
  curve?: readonly Spot[];
  /** Shows a level plane at this height. */
  level?: number;
}
