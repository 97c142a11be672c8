import { MousePointer2 } from "lucide-react";
import type { CSSProperties } from "react";
import { colourOf } from "../../state/actor-colour.ts";
import { useViewInfo } from "../context.ts";

/** The names on others' cursors, on their new commits, on overlaps, on handles and on what a resize would change. */
export function Labels() {
  const labels = useViewInfo((viewInfo) => viewInfo.labels);
  return (
    <div className="labels">
      {labels.map(({ id, is, actor, text, x, y }) => (
        <div
          key={id}
          className={`label ${is}`}
          style={{ translate: `${x}px ${y}px`, "--actor": actor && colourOf(actor) } as CSSProperties}
        >
          {is === "peer" && <MousePointer2 size={20} />}
          <span className="clipped">{text}</span>
        </div>
      ))}
    </div>
  );
}
