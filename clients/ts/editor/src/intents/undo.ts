import type { Step } from "../session/drafting.ts";
import type { OpenMap } from "../session/open-map.ts";
import type { Stores } from "../state/stores.ts";
import type { CourseEdits } from "../toolkit/courses.ts";
import type { Hand } from "./hand.ts";

export interface UndoParts {
  stores: Stores;
  courses: CourseEdits;
  hand: Hand;
  openMap(): OpenMap | undefined;
}

/** Undo and Redo, over the points of an unfinished course and then the draft's edits. */
export class Undo {
  readonly #parts: UndoParts;
  #isReversing = false;

  constructor(parts: UndoParts) {
    this.#parts = parts;
    parts.stores.status.subscribe((now, before) => {
      if (now.pending > before.pending && !this.#isReversing) this.#followEdit();
    });
  }

  /** What the step would take back or bring back, if anything. */
  nameOf(step: Step): string | undefined {
    const tool = this.#courseFor(step);
    if (tool) return `the last change to the unfinished ${tool}`;
    return this.#parts.stores.status.getState().draft?.[step] ?? undefined;
  }

  reverse(step: Step): void {
    const { stores, courses, hand, openMap } = this.#parts;
    const tool = this.#courseFor(step);
    if (tool) {
      // Its points show only while it is in hand.
      if (tool !== courses.tool) hand.holdTool(tool);
      courses.reverse(tool, step);
      return;
    }
    const by = step === "undo" ? 1 : -1;
    stores.courses.setState(({ editsUndone }) => ({ editsUndone: Math.max(editsUndone + by, 0) }));
    this.#isReversing = true;
    openMap()?.drafting.reverse(step);
    this.#isReversing = false;
  }

  #courseFor(step: Step): string | undefined {
    const { stores, courses } = this.#parts;
    const { latest, editsUndone } = stores.courses.getState();
    const { draft, pending } = stores.status.getState();
    if (step === "redo" && editsUndone > 0 && (draft?.redo || pending > 0)) return undefined;
    return [latest, courses.tool].find((tool) => {
      const course = tool && courses.of(tool);
      if (!course || course.isApplying) return false;
      return course[step].length > 0 || (step === "undo" && course.points.length > 0);
    });
  }

  /** A new edit ends what could be redone, and what was discarded can no longer come back before it. */
  #followEdit(): void {
    const { stores, courses } = this.#parts;
    for (const tool of Object.keys(stores.courses.getState().byTool)) {
      const { points, undo } = courses.of(tool);
      courses.set(tool, { undo: points.length > 0 ? undo : [], redo: [] });
    }
    stores.courses.setState({ latest: undefined, editsUndone: 0 });
  }
}
