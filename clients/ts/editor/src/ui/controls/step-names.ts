import type { Step } from "../../session/drafting.ts";
import { useCourses, useEditor, useHand, useStatus } from "../context.ts";

/** What Undo and Redo would take back or bring back, if anything. */
export function useStepNames(): Record<Step, string | undefined> {
  const { undo } = useEditor();
  useCourses((courses) => courses);
  useHand(({ tool }) => tool);
  useStatus(({ draft }) => draft);
  useStatus(({ pending }) => pending);
  return { undo: undo.nameOf("undo"), redo: undo.nameOf("redo") };
}
