import { useCallback, useSyncExternalStore } from "react";
import { useEditor, useStatus } from "../context.ts";

/** Differs once one of the game's models has come, gone or changed. */
export function useModelsVersion(): string | undefined {
  const { session } = useEditor();
  const store = useStatus(() => session.current?.live.ground);
  const subscribe = useCallback((changed: () => void) => store?.on("change", changed) ?? (() => {}), [store]);
  return useSyncExternalStore(subscribe, () => store?.modelsVersion);
}
