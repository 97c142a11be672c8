import type { ScatterKind } from "@spawnite/client";
import { useCallback, useSyncExternalStore } from "react";
import { useEditor, useStatus } from "../context.ts";

const NONE: readonly ScatterKind[] = [];

/** The open map's kinds of scatter, with the unsaved work. */
export function useKinds(): readonly ScatterKind[] {
  const { session } = useEditor();
  const ground = useStatus(({ ready }) => (ready ? session.current?.live.ground : undefined));
  const subscribe = useCallback(
    (changed: () => void) => ground?.on("change", changed) ?? (() => {}),
    [ground],
  );
  return useSyncExternalStore(subscribe, () => ground?.scatter.kinds ?? NONE);
}
