import { TriangleAlert } from "lucide-react";
import { problemText } from "../../session/problems.ts";
import type { Status } from "../../state/status.ts";
import { useStatus, useViewInfo } from "../context.ts";
import { FailedFiles } from "./failed-files.tsx";
import { LongWork } from "./long-work.tsx";

/** The header has the other problems, with their ways out. */
function fileProblemOf({ problem, ready, maps, map }: Status) {
  // A map whose file has never loaded may have no socket to say so on.
  const known = ready ? problem : (problem ?? maps.find(({ name }) => name === map)?.problem);
  return known?.code === "base-moved" || known?.code === "grid-mismatch" ? undefined : known;
}

/** What stands between the user and their work, over the view. */
export function Alerts() {
  const disconnected = useStatus(({ connection }) => connection === "reconnecting");
  const otherGame = useStatus((status) => status.otherGame);
  const stalled = useStatus((status) => status.stalled);
  const safety = useStatus(({ onlyInPage }) =>
    onlyInPage ? "Keep this page open: your latest edits are nowhere else." : "Your unsaved edits are safe.",
  );
  const deleted = useStatus((status) => status.deleted);
  const ready = useStatus((status) => status.ready);
  const problem = useStatus(fileProblemOf);
  const contextLost = useViewInfo((viewInfo) => viewInfo.contextLost);
  return (
    <div className="alerts">
      {otherGame !== undefined && (
        <Alert
          title="Another game’s daemon has this port"
          detail={`${safety} Reload to edit ${otherGame}, or stop its daemon and start this game’s again.`}
        />
      )}
      {disconnected && otherGame === undefined && (ready || !problem) && (
        <Alert
          title="The daemon is not answering"
          detail={`${safety} Run “spawnited start --port ${location.port || 80}” in the game’s folder, and this page reconnects.`}
        />
      )}
      {stalled && !disconnected && (
        <Alert
          title="The daemon is not answering"
          detail={`${safety} The daemon may be paused, or out of reach. If this lasts, end it and start it again, and this page reconnects.`}
        />
      )}
      {deleted && (
        <Alert
          title="This map was deleted"
          detail="Its file is in .spawnite/bin, and moving it back to src/maps restores it. Press the map’s name to open another."
        />
      )}
      {problem && <Alert title={problem.title} detail={problemText(problem)} />}
      <FailedFiles />
      <LongWork />
      {contextLost && (
        <Alert
          title="The browser stopped drawing the map"
          detail="It took the graphics away, and usually gives them back in a moment. If not, reload: your unsaved edits are safe."
        />
      )}
      {!ready && !problem && !disconnected && !stalled && !deleted && (
        <p className="notice loading">Loading the ground…</p>
      )}
    </div>
  );
}

export function Alert({ title, detail }: { title: string; detail: string }) {
  return (
    <div className="alert" role="alert">
      <TriangleAlert size={16} />
      <div>
        <h2>{title}</h2>
        <p>{detail}</p>
      </div>
    </div>
  );
}
