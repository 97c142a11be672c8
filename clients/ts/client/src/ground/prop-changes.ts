import type { StandingProp } from "../protocol.ts";

/**
 * How one list of a store's props differs from an earlier one. A prop that did not change is the same object
 * in both, so this only compares references.
 */
export function propChanges(before: readonly StandingProp[], after: readonly StandingProp[]) {
  const changed: StandingProp[] = [];
  const removed = new Set<string>();
  let next = 0;
  for (const old of before) {
    const now = after[next];
    if (now === old) next++;
    else if (now?.name === old.name) {
      changed.push(now);
      next++;
    } else removed.add(old.name);
  }
  // These are new, or have moved in the list.
  for (const now of after.slice(next)) {
    changed.push(now);
    removed.delete(now.name);
  }
  return { changed, removed };
}
