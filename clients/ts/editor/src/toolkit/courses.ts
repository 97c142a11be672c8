import { type Course, NO_COURSE, type Points } from "../state/courses.ts";
import type { Stores } from "../state/stores.ts";

/** Changes the points of an unfinished course, and keeps its undo list. */
export class CourseEdits {
  readonly #stores: Stores;
  readonly #tools: readonly string[];

  /** `tools` names those that lay out a course. */
  constructor(stores: Stores, tools: readonly string[]) {
    this.#stores = stores;
    this.#tools = tools;
  }

  /** The tool in hand, if it lays out a course. */
  get tool(): string | undefined {
    const { tool } = this.#stores.hand.getState();
    return this.#tools.find((name) => name === tool);
  }

  /** The course of the tool in hand. */
  get held(): Course {
    return this.tool ? this.of(this.tool) : NO_COURSE;
  }

  of(tool: string): Course {
    return this.#stores.courses.getState().byTool[tool] ?? NO_COURSE;
  }

  /** Makes no undo step. A drag ends with `record`. */
  set(tool: string, change: Partial<Course>): void {
    this.#stores.courses.setState(({ byTool }) => ({
      byTool: { ...byTool, [tool]: { ...this.of(tool), ...change } },
    }));
  }

  /** Makes one undo step of all that has changed since the course had these points. */
  record(tool: string, before: Points): void {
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

  reverse(tool: string, step: "undo" | "redo"): void {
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

  #replace(tool: string, points: Points, picked: number): void {
    const before = this.of(tool);
    if (before.isApplying) return;
    this.set(tool, { points, picked: points.length > 0 ? picked : undefined });
    this.record(tool, before.points);
  }
}
