import { newId } from "@spawnite/client";

const KEY = "spawnite.actor";
const WELL_FORMED = /^editor-[0-9a-f]{6}$/;

/** This browser's name among the actors. It is kept, since undo finds a person's edits by it. */
export function keptActor(): string {
  const fresh = `editor-${newId().slice(0, 6)}`;
  try {
    const kept = localStorage.getItem(KEY);
    if (kept && WELL_FORMED.test(kept)) return kept;
    localStorage.setItem(KEY, fresh);
  } catch {
    // With storage turned off, the name lasts as long as the page.
  }
  return fresh;
}
