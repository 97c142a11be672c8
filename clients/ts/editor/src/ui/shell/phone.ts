import { selectedIn } from "../../state/selection.ts";
import { useHand, useStatus, useWorkspace } from "../context.ts";
import { useIsPhone } from "../controls/is-phone.ts";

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
