import { Square } from "lucide-react";
import { useEditor, useViewInfo, useWorkspace } from "../context.ts";

/** The way back to the editor, while the user plays. */
export function PlayBar() {
  const { workspace } = useEditor().stores;
  const playing = useWorkspace(({ playingFrom }) => playingFrom !== undefined);
  // During play, the pointer's spot is the character's.
  const isStanding = useViewInfo(({ pointer }) => pointer !== undefined);
  if (!playing) return null;
  return (
    <div className="view-bar play-bar">
      {!isStanding && <span className="muted">Starting…</span>}
      <button type="button" className="button" onClick={() => workspace.setState({ playingFrom: undefined })}>
        <Square size={12} fill="currentColor" />
        Stop playing
        <kbd aria-hidden>Esc</kbd>
      </button>
    </div>
  );
}
