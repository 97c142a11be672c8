import { useMemo } from "react";
import { type Selected, selectedIn } from "../../state/selection.ts";
import { useStatus, useWorkspace } from "../context.ts";

export function useSelected(): Selected {
  const selection = useWorkspace((workspace) => workspace.selection);
  return useStatus((status) => selectedIn(status, selection));
}

/** The names of the props that this page hides. */
export function useHiddenProps(): ReadonlySet<string> {
  const hidden = useWorkspace((workspace) => workspace.hidden);
  return useMemo(() => new Set(hidden), [hidden]);
}
