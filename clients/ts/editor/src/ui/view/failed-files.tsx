import { TriangleAlert, X } from "lucide-react";
import { useEditor, useViewInfo } from "../context.ts";

/** Dismissing these shows the next. */
const MOST_SHOWN = 4;

/** Textures and models that failed. They stay listed until dismissed, since a pink placeholder gives no cause. */
export function FailedFiles() {
  const { viewInfo } = useEditor().stores;
  const failedFiles = useViewInfo((viewInfo) => viewInfo.failedFiles);
  if (failedFiles.length === 0) return null;
  return (
    <div className="alert" role="alert">
      <TriangleAlert size={16} />
      <div>
        <h2>{failedFiles.length === 1 ? "A file" : `${failedFiles.length} files`} could not be drawn</h2>
        {failedFiles.slice(0, MOST_SHOWN).map((message) => (
          <p key={message}>{message}</p>
        ))}
      </div>
      <button
        type="button"
        className="icon-button"
        aria-label="Dismiss"
        onClick={() => viewInfo.setState({ failedFiles: failedFiles.slice(MOST_SHOWN) })}
      >
        <X size={14} />
      </button>
    </div>
  );
}
