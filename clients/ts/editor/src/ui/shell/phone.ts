import { useSyncExternalStore } from "react";
import { selectedIn } from "../../state/selection.ts";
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

/** A phone has no room for the Inspector over the ground, so it takes the sheet, once placing and selecting are done. */
export function useSheetInspects(): boolean {
  const isPhone = useIsPhone();
  const placing = useHand(({ card }) => card !== undefined);
  const selection = useWorkspace((workspace) => workspace.selection);
  const selectsMany = useWorkspace((workspace) => workspace.selectsMany);
  const stands = useStatus(
    (status) =>
      selection?.is === "instance" ||
      selection?.is === "map" ||
      selectedIn(status, selection).entries.length > 0,
  );
  return isPhone && stands && !placing && !selectsMany;
}
