import type { Spot } from "@spawnite/client";
import { createStore } from "zustand/vanilla";

export type Points = readonly Spot[];

/** A road or a river that is being laid. It is no edit until it is applied, and outlasts its tool until then. */
export interface Course {
  points: Points;
  /** The index of the point last touched. */
  picked: number | undefined;
  /** The points before each change, and before each undo. The latest is last. */
  undo: readonly Points[];
  redo: readonly Points[];
  isApplying: boolean;
}

/** Those of the open map. */
export interface Courses {
  byTool: Record<string, Course>;
  /** The one last changed, unless an edit was made since. */
  latest: string | undefined;
  /** How many edits were undone since. Redo brings those back before any point. */
  editsUndone: number;
}

export const NO_COURSE: Course = { points: [], picked: undefined, undo: [], redo: [], isApplying: false };
export const NO_COURSES: Courses = { byTool: {}, latest: undefined, editsUndone: 0 };

export function hasUnfinishedCourse(courses: Courses): boolean {
  return Object.values(courses.byTool).some(({ points }) => points.length > 0);
}

export function createCoursesStore() {
  return createStore<Courses>(() => NO_COURSES);
}
