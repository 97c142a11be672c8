import { attempt } from "./attempt.ts";
import { type Courses, hasUnfinishedCourse, NO_COURSE, NO_COURSES, type Points } from "./courses.ts";
import type { Stores } from "./stores.ts";

export interface StoredCourses {
  /** To be called when another tab has changed the storage. */
  reread(): void;
  /** Whether a reload would lose a course, because the storage is full or off. */
  isOnlyInPage(): boolean;
}

/** Keeps each map's unfinished courses in the browser. Reaching `storage`, or writing to it, may throw. */
export function storeCourses(
  { courses, status }: Stores,
  storage: () => Pick<Storage, "getItem" | "setItem" | "removeItem">,
): StoredCourses {
  // Games share a port, and so a storage, and their maps may share names.
  const keyOf = (map: string) => `spawnite.courses.${map}.${status.getState().game}`;
  const stored = () => {
    const { map } = status.getState();
    return map === undefined ? null : (attempt(() => storage().getItem(keyOf(map))) ?? null);
  };
  // Writing back what was read could overwrite a newer change of the tab that it came from.
  let isReading = false;
  let lastSeen: string | null = null;
  const write = () => {
    const [{ map }, text] = [status.getState(), textOf(courses.getState())];
    if (map === undefined || isReading) return;
    attempt(() => (text === null ? storage().removeItem(keyOf(map)) : storage().setItem(keyOf(map), text)));
    lastSeen = stored();
  };
  const read = () => {
    lastSeen = stored();
    isReading = true;
    courses.setState(coursesIn(lastSeen));
    isReading = false;
  };
  courses.subscribe((now, before) => {
    if (textOf(now) !== textOf(before)) write();
  });
  status.subscribe((now, { map: left }) => {
    if (now.map === left) return;
    // A map that has just been opened has no ground yet, so this one was renamed.
    if (now.ready && left !== undefined) {
      attempt(() => storage().removeItem(keyOf(left)));
      write();
    } else read();
  });
  read();
  return {
    reread() {
      if (stored() !== lastSeen) read();
    },
    isOnlyInPage: () =>
      hasUnfinishedCourse(courses.getState()) && textOf(courses.getState()) !== textOf(coursesIn(stored())),
  };
}

function textOf({ byTool }: Courses): string | null {
  const laid = Object.entries(byTool).filter(([, { points }]) => points.length > 0);
  const entries = laid.map(([tool, { points }]) => [tool, points]);
  return laid.length === 0 ? null : JSON.stringify(Object.fromEntries(entries));
}

function coursesIn(text: string | null): Courses {
  try {
    const entries = Object.entries(JSON.parse(text ?? "{}")).flatMap(([tool, points]) =>
      arePoints(points) && points.length > 0
        ? [[tool, { ...NO_COURSE, points, picked: points.length - 1 }]]
        : [],
    );
    return { ...NO_COURSES, byTool: Object.fromEntries(entries) };
  } catch {
    return NO_COURSES;
  }
}

function arePoints(stored: unknown): stored is Points {
  const isSpot = (it: unknown) => Array.isArray(it) && it.length === 2 && it.every(Number.isFinite);
  return Array.isArray(stored) && stored.every(isSpot);
}
