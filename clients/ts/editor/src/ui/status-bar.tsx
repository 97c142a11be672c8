import type { Status } from "../state/status.ts";
import { useStatus } from "./context.ts";

const LABELS = {
  connecting: "Connecting…",
  reconnecting: "Disconnected, reconnecting…",
  deleted: "Deleted",
  refusing: "Edits paused",
  unsaved: "Unsaved",
  saved: "Saved",
};

function conditionOf({ connection, deleted, problem, unsaved, revision }: Status): keyof typeof LABELS {
  if (deleted) return "deleted";
  if (connection === "reconnecting") return "reconnecting";
  if (problem) return "refusing";
  if (connection !== "open" || revision === undefined) return "connecting";
  return unsaved > 0 ? "unsaved" : "saved";
}

export function StatusBar() {
  const condition = useStatus(conditionOf);
  const revision = useStatus((status) => status.revision);
  const commit = useStatus((status) => status.lastCommit);
  return (
    <footer className="status-bar">
      <span className="condition" data-condition={condition} role="status">
        {LABELS[condition]}
        {revision !== undefined && <span className="muted"> revision {revision}</span>}
      </span>
      <span className="commit clipped" title={commit?.summary}>
        {commit && (
          <>
            <b>{commit.actor}</b> {commit.summary}
          </>
        )}
      </span>
      <PointerSpot />
    </footer>
  );
}

const metres = (value: number, digits: number) => (Number(value.toFixed(digits)) + 0).toFixed(digits);

function PointerSpot() {
  const pointer = useStatus((status) => status.pointer);
  if (!pointer) return null;
  return (
    <span className="spot">
      x <b>{metres(pointer.x, 1)}</b> z <b>{metres(pointer.z, 1)}</b> height <b>{metres(pointer.y, 2)} m</b>
    </span>
  );
}
