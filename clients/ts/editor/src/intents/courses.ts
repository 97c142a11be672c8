import { type Course, type CourseTool, NO_COURSE, type Points } from "../state/courses.ts";
import type { Stores } from "../state/stores.ts";
import { followsCourse } from "../state/tools.ts";

/** Changes the points of an unfinished road or river, and keeps its undo list. */
export class CourseEdits {
  readonly #stores: Stores;

  constructor(stores: Stores) {
    this.#stores = stores;
  }

  /** Road or River, if one is in hand. */
  get tool(): CourseTool | undefined {
    const { tool } = this.#stores.brush.getState();
    return followsCourse(tool) ? tool : undefined;
  }

  /** The course of the tool in hand. */
  get held(): Course {
    return this.tool ? this.of(this.tool) : NO_COURSE;
  }

  of(tool: CourseTool): Course {
    return this.#stores.courses.getState()[tool];
  }

  /** Makes no undo step. A drag ends with `record`. */
  set(tool: CourseTool, change: Partial<Course>): void {
    this.#stores.courses.setState({ [tool]: { ...this.of(tool), ...change } });
  }

  /** Makes one undo step of all that has changed since the course had these points. */
  record(tool: CourseTool, before: Points): void {
    const { points, undo } = this.of(tool);
    if (points === before) return;
    this.set(tool, { undo: [...undo, before], redo: [] });
    this.#stores.courses.setState({ latest: tool, editsUndone: 0 });
  }

  removePicked(): void {
    const [{ tool }, { points, picked }] = [this, this.held];
    if (tool && picked !== undefined)
      this.#replace(tool, points.toSpliced(picked, 1), Math.max(picked - 1, 0));
  }

  discard(tool = this.tool): void {
    if (tool && this.of(tool).points.length > 0) this.#replace(tool, [], 0);
  }

  reverse(tool: CourseTool, step: "undo" | "redo"): void {
    const [course, other] = [this.of(tool), step === "undo" ? "redo" : "undo"] as const;
    // A course that came back after a reload has no list, and loses its points from the end.
    const points = course[step].at(-1) ?? course.points.slice(0, -1);
    this.set(tool, {
      points,
      picked: points.length > 0 ? points.length - 1 : undefined,
      [step]: course[step].slice(0, -1),
      [other]: [...course[other], course.points],
    });
    this.#stores.courses.setState({ latest: tool, editsUndone: 0 });
  }

  #replace(tool: CourseTool, points: Points, picked: number): void {
    const before = this.of(tool);
    if (before.isApplying) return;
    this.set(tool, { points, picked: points.length > 0 ? picked : undefined });
    this.record(tool, before.points);
  }
}
