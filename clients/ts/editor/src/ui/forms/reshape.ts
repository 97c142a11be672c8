import type { Reshape } from "../../session/reshaping.ts";
import { useEditor, useStatus } from "../context.ts";
import { useAnswer, useSubmission } from "./answers.ts";

export const SAVED_AT_ONCE = "It is saved at once, and History can undo it.";

/** What an edit would do, asked again whenever anyone commits. */
export function useDryRun(edit: Reshape) {
  const { session } = useEditor();
  const revision = useStatus((status) => status.revision);
  return useAnswer({ edit, revision }, async () => session.current?.reshaping.runDry(edit));
}

/** It names the revision, so that it never drops work that the form did not mention. */
export function useReshape(edit: Reshape) {
  const { session } = useEditor();
  const revision = useStatus((status) => status.revision);
  return useSubmission({ ...edit, revision }, async (request) => session.current?.reshaping.commit(request));
}
