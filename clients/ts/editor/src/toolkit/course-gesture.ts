import type { Edit, Spot } from "@spawnite/client";
import { type Course, NO_COURSE, type Points } from "../state/courses.ts";
import type { Settings } from "../state/setting.ts";
import { onGrid } from "../state/snap.ts";
import type { GroundPoint } from "../state/workspace.ts";
import { curveThrough, distanceBetween, legNear, legsThrough, pointNear } from "./curve.ts";
import { spotOf, type ToolGesture } from "./gesture.ts";
import { junctionFor, type PlacedPoint } from "./junctions.ts";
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

export interface CourseOptions<Own extends Settings> {
  /** How many points it needs, if not two. */
  leastPoints?(state: ToolState<Own>): number;
  /** How its points are joined, if not by a curve. */
  joins?(state: ToolState<Own>): "curve" | "legs" | "polygon";
  /** Its ends snap as this tool's do. */
  snapsAs?: PlacedPoint["tool"];
}

/** Points along a curve, which are adjusted until they are applied as one edit. The tool must set `course`. */
export class CourseGesture<Own extends Settings> implements ToolGesture {
  drag: Drag | undefined;
  readonly aimsAtPreview = true;
  readonly #context: ToolContext<Own>;
  readonly #editOf: CourseEdit<Own>;
  readonly #options: CourseOptions<Own>;

  constructor(context: ToolContext<Own>, editOf: CourseEdit<Own>, options: CourseOptions<Own> = {}) {
    this.#context = context;
    this.#editOf = editOf;
    this.#options = options;
  }

  get line(): Points {
    return this.#context.courses.held.points;
  }

  get curve(): Spot[] {
    const [{ line }, joins] = [this, this.#joins];
    if (joins === "curve") return curveThrough(line);
    return legsThrough(joins === "polygon" && line.length > 2 ? [...line, ...line.slice(0, 1)] : line);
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
    const index = (legNear(this.curve, spot, reach) ?? points.length - 1) + 1;
    courses.set(tool, { points: this.#with(points.toSpliced(index, 0, spot), index, point), picked: index });
  }

  move(point: GroundPoint): void {
    const [{ courses }, { drag }, spot] = [this.#context, this, spotOf(point)];
    const { points, picked } = courses.held;
    if (!drag || picked === undefined || distanceBetween(spot, drag.spot) === 0) return;
    drag.spot = spot;
    const moved = { x: point.x + drag.offset.x, y: point.y, z: point.z + drag.offset.z };
    courses.set(drag.tool, { points: this.#with(points, picked, moved) });
  }

  /** A click on the first point finishes a polygon, and closes a line into a ring. */
  release(): void {
    const [{ drag, line, picked }, { courses }] = [this, this.#context];
    this.drag = undefined;
    if (!drag) return;
    const [first] = line;
    const closes = first && picked === 0 && line.length > 2 && line === drag.before.points;
    if (closes && this.#options.snapsAs === "line" && String(first) !== String(line.at(-1)))
      courses.set(drag.tool, { points: [...line, first], picked: line.length });
    courses.record(drag.tool, drag.before.points);
    if (closes && this.#joins === "polygon") void this.apply();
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
    return this.line.length < this.#least ? undefined : this.#editOf(this.#context.state(), [...this.line]);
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
    if (!edit)
      stores.refuse(
        `A ${tool} needs ${this.#least > 2 ? "three" : "two"} points or more: press the ground to add them.`,
      );
    if (!edit || !tool || isApplying) return;
    this.release();
    courses.set(tool, { isApplying: true });
    const answer = await this.#context.edit(edit);
    // Another map may have opened meanwhile, with a course of its own.
    if (courses.of(tool).points === points) courses.set(tool, answer ? NO_COURSE : { isApplying: false });
  }

  get #least(): number {
    return this.#options.leastPoints?.(this.#context.state()) ?? 2;
  }

  get #joins() {
    return this.#options.joins?.(this.#context.state()) ?? "curve";
  }

  /** The points, with one of them put where the pointer is, or where it snaps to from there. */
  #with(points: Points, index: number, point: GroundPoint): Points {
    const [{ stores, reachAt }, { snapsAs: tool }, to] = [this.#context, this.#options, spotOf(point)];
    const { features } = stores.status.getState();
    const junction = tool && junctionFor({ tool, points, index, to, reach: reachAt(point) }, features);
    return points.with(index, junction ?? onGrid(stores, to));
  }
}
