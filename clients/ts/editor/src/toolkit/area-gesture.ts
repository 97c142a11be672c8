import type { Edit, Spot } from "@spawnite/client";
import type { Settings } from "../state/setting.ts";
import { ChosenGesture } from "./chosen-gesture.ts";
import { CourseGesture } from "./course-gesture.ts";
import { DragGesture, discOf } from "./drag-gesture.ts";
import type { ToolGesture } from "./gesture.ts";
import type { ToolContext, ToolState } from "./tool.ts";

export type Outline = "rectangle" | "circle" | "polygon";
export type Area = { rect: [Spot, Spot] } | { at: Spot; radius: number } | { polygon: Spot[] };

type Outlined = Settings & { outline: { default: Outline } };

const PROMPTS: Record<Outline, string> = {
  rectangle: "Drag from one corner to the other",
  circle: "Drag from its middle to its edge",
  polygon: "Press each corner, and then the first again",
};

/** The `course` of a tool that uses `areaGesture`. */
export const AREA_COURSE = {
  prompt: ({ settings }: { settings: { outline: Outline } }) => PROMPTS[settings.outline],
  leastPoints: () => 3,
};

/** Marks out a rectangle, a circle or a polygon, by the tool's `outline` setting. `noun` is what that makes. */
export function areaGesture<Own extends Outlined>(
  context: ToolContext<Own>,
  noun: string,
  editOf: (state: ToolState<Own>, area: Area) => Edit,
): ToolGesture {
  const gestures: Record<Outline, ToolGesture> = {
    rectangle: new DragGesture(context, {
      shows: "previewed rectangle",
      tooShort: `A ${noun} needs an area: drag out a rectangle.`,
      edit: (state, rect) => editOf(state, { rect }),
    }),
    circle: new DragGesture(context, {
      shows: "previewed disc",
      tooShort: `A ${noun} needs an area: drag from its middle to its edge.`,
      edit: (state, ends) => editOf(state, discOf(ends)),
    }),
    polygon: new CourseGesture(context, (state, polygon) => editOf(state, { polygon }), {
      leastPoints: () => 3,
      joins: () => "polygon",
    }),
  };
  return new ChosenGesture(
    context,
    gestures.polygon,
    () => gestures[context.state().settings.outline as Outline],
  );
}
