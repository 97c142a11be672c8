import { rounded } from "../../state/numbers.ts";
import { selectedIn, selectedShape } from "../../state/selection.ts";
import { useEditor, useHand, useStatus, useViewInfo, useWorkspace } from "../context.ts";
import { FEATURE_HINTS, hintsFor, PLAY_HINTS, SELECTION_HINTS } from "../hints.ts";
import { HintList } from "./hint-list.tsx";

export function StatusBar() {
  const { toolbox } = useEditor();
  const { tool, card, category } = useHand((hand) => hand);
  const selection = useWorkspace((workspace) => workspace.selection);
  const hasHandles = useStatus((status) => selectedShape(status, selection)?.hidden === false);
  const hasGizmo = useStatus((status) => selectedIn(status, selection).members.length > 0);
  const ofSelection = hasHandles ? FEATURE_HINTS : hasGizmo && SELECTION_HINTS;
  const hints =
    (!tool && !card && ofSelection) ||
    hintsFor(toolbox.named(tool), card, toolbox.inCategory(category).length);
  const revision = useStatus((status) => status.revision);
  const playing = useWorkspace(({ playingFrom }) => playingFrom !== undefined);
  return (
    <footer className="status-bar">
      <HintList hints={playing ? PLAY_HINTS : hints} />
      <PointerSpot />
      {revision !== undefined && <span>Revision {revision}</span>}
    </footer>
  );
}

const fixed = (value: number, decimals: number) => rounded(value, decimals).toFixed(decimals);

function PointerSpot() {
  const pointer = useViewInfo((viewInfo) => viewInfo.pointer);
  if (!pointer) return null;
  return (
    <span className="spot">
      x <b>{fixed(pointer.x, 1)}</b> z <b>{fixed(pointer.z, 1)}</b> height <b>{fixed(pointer.y, 2)} m</b>
    </span>
  );
}
