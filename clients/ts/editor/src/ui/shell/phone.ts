import { useSyncExternalStore } from "react";
import { useHand, useStatus, useWorkspace } from "../context.ts";

/** As in phone.css. */
const NARROW = matchMedia("(max-width: 700px)");

function followWidth(changed: () => void) {
  NARROW.addEventListener("change", changed);
  return () => NARROW.removeEventListener("change", changed);
}

export function useIsPhone(): boolean {
  return useSyncExternalStore(followWidth, () => NARROW.matches);
}

/** A phone has no room for the Inspector over the ground, so it takes the sheet, once placing is done. */
export function useSheetInspects(): boolean {
  const isPhone = useIsPhone();
  const placing = useHand(({ card }) => card !== undefined);
  const selection = useWorkspace((workspace) => workspace.selection);
  const stands = useStatus(({ props, features }) => {
    if (!selection || selection.is === "instance") return selection !== undefined;
    return (selection.is === "prop" ? props : features).some(({ name }) => name === selection.name);
  });
  return isPhone && stands && !placing;
}
