import { COURSE_TOOLS, type Courses, NO_COURSE, NO_COURSES, type Points } from "./courses.ts";
import type { Stores } from "./stores.ts";

const keyOf = (map: string) => `spawnite.courses.${map}`;

/**
 * Keeps each map's unfinished road and river in the browser. Gives a function to call when another tab has
 * changed the storage.
 */
export function storeCourses(
  { courses, status }: Stores,
  storage: Pick<Storage, "getItem" | "setItem" | "removeItem">,
): () => void {
  // Writing back what was read could overwrite a newer change of the tab that it came from.
  let isReading = false;
  const write = () => {
    const [{ map }, text] = [status.getState(), textOf(courses.getState())];
    if (map === undefined || isReading) return;
    if (text === null) storage.removeItem(keyOf(map));
    else storage.setItem(keyOf(map), text);
  };
  const read = () => {
    const { map } = status.getState();
    const text = map === undefined ? null : storage.getItem(keyOf(map));
    isReading = true;
    if (text !== textOf(courses.getState())) courses.setState(coursesIn(text));
    isReading = false;
  };
  courses.subscribe((now, before) => {
    if (COURSE_TOOLS.some((tool) => now[tool].points !== before[tool].points)) write();
  });
  status.subscribe((now, before) => {
    if (now.map === before.map) return;
    // A map that has just been opened has no ground yet, so this one was renamed.
    if (now.ready && before.map !== undefined) {
      storage.removeItem(keyOf(before.map));
      write();
    } else courses.setState(coursesIn(now.map === undefined ? null : storage.getItem(keyOf(now.map))));
  });
  read();
  return read;
}

function textOf({ road, river }: Courses): string | null {
  const isEmpty = road.points.length + river.points.length === 0;
  return isEmpty ? null : JSON.stringify({ road: road.points, river: river.points });
}

function coursesIn(text: string | null): Courses {
  try {
    const stored: Record<string, unknown> = JSON.parse(text ?? "{}");
    const courseOf = (points: unknown) =>
      arePoints(points) && points.length > 0
        ? { ...NO_COURSE, points, picked: points.length - 1 }
        : NO_COURSE;
    return { ...NO_COURSES, road: courseOf(stored.road), river: courseOf(stored.river) };
  } catch {
    return NO_COURSES;
  }
}

function arePoints(stored: unknown): stored is Points {
  const isSpot = (it: unknown) => Array.isArray(it) && it.length === 2 && it.every(Number.isFinite);
  return Array.isArray(stored) && stored.every(isSpot);
}
