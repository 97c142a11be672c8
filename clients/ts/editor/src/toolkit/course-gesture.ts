import type { Edit, Spot } from "@spawnite/client";
import { type Course, NO_COURSE, type Points } from "../state/courses.ts";
import type { Settings } from "../state/setting.ts";
import type { GroundPoint } from "../state/workspace.ts";
import { distanceBetween, legNear, pointNear } from "./curve.ts";
import { spotOf, type ToolGesture } from "./gesture.ts";
import type { ToolContext, ToolState } from "./tool.ts";

interface Drag {
  tool: string;
  spot: Spot;
  /** From the pointer to the point that it took, which would otherwise jump to it. */
  offset: { x: number; z: number };
  /** What a cancel goes back to. */
  before: Pick<Course, "points" | "picked">;
}

type CourseEdit<Own extends Settings> = (state: ToolState<Own>, points: Spot[]) => Edit;

/** Points along a curve, which are adjusted until they are applied as one edit. The tool must set `course`. */
export class CourseGesture<Own extends Settings> implements ToolGesture {
  drag: Drag | undefined;
  readonly aimsAtPreview = true;
  readonly #context: ToolContext<Own>;
  readonly #editOf: CourseEdit<Own>;
  readonly #takesOnePoint: (state: ToolState<Own>) => boolean;

  constructor(
    context: ToolContext<Own>,
    editOf: CourseEdit<Own>,
    takesOnePoint = (_: ToolState<Own>) => false,
  ) {
    this.#context = context;
    this.#editOf = editOf;
    this.#takesOnePoint = takesOnePoint;
  }

  get line(): Points {
    return this.#context.courses.held.points;
  }

  get picked(): number | undefined {
    return this.#context.courses.held.picked;
  }

  get canApply(): boolean {
    return this.line.length > 0;
  }

  /** Takes the point there. Failing that, adds one: into the curve if it is on it, and else at the end. */
  press(point: GroundPoint): void {
    const { stores, courses, reachAt } = this.#context;
    const [{ tool }, { points, picked, isApplying }] = [courses, courses.held];
    if (!tool || isApplying) return;
    stores.clearRefusal();
    const [spot, reach] = [spotOf(point), reachAt(point)];
    const taken = pointNear(points, spot, reach);
    const [x = 0, z = 0] = points[taken ?? -1] ?? spot;
    this.drag = { tool, spot, offset: { x: x - point.x, z: z - point.z }, before: { points, picked } };
    if (taken !== undefined) {
      courses.set(tool, { picked: taken });
      return;
    }
    const index = (legNear(points, spot, reach) ?? points.length - 1) + 1;
    courses.set(tool, { points: points.toSpliced(index, 0, spot), picked: index });
  }

  move(point: GroundPoint): void {
    const [{ courses }, { drag }, spot] = [this.#context, this, spotOf(point)];
    const { points, picked } = courses.held;
    if (!drag || picked === undefined || distanceBetween(spot, drag.spot) === 0) return;
    drag.spot = spot;
    const moved = spotOf({ x: point.x + drag.offset.x, y: point.y, z: point.z + drag.offset.z });
    courses.set(drag.tool, { points: points.with(picked, moved) });
  }

  release(): void {
    const { drag } = this;
    this.drag = undefined;
    if (drag) this.#context.courses.record(drag.tool, drag.before.points);
  }

  /** Enter adds points, so it is a second Enter on the last of them that applies. */
  releaseKey(): void {
    const { points, picked } = this.#context.courses.held;
    const isOnTheEnd = this.drag?.before.points === points && picked === points.length - 1;
    this.release();
    if (isOnTheEnd) void this.apply();
  }

  cancel(): void {
    const { drag } = this;
    this.drag = undefined;
    if (drag) this.#context.courses.set(drag.tool, drag.before);
  }

  preview(): Edit | undefined {
    const state = this.#context.state();
    return this.line.length < (this.#takesOnePoint(state) ? 1 : 2)
      ? undefined
      : this.#editOf(state, [...this.line]);
  }

  removePicked(): void {
    this.release();
    this.#context.courses.removePicked();
  }

  /** A course that is refused stays, to be adjusted. */
  async apply(): Promise<void> {
    const { stores, courses } = this.#context;
    const [{ tool }, { points, isApplying }] = [courses, courses.held];
    const edit = this.preview();
    if (!edit) stores.refuse(`A ${tool} needs two points or more: press the ground to add them.`);
    if (!edit || !tool || isApplying) return;
    this.release();
    courses.set(tool, { isApplying: true });
    const answer = await this.#context.edit(edit);
    // Another map may have opened meanwhile, with a course of its own.
    if (courses.of(tool).points === points) courses.set(tool, answer ? NO_COURSE : { isApplying: false });
  }
}
