import type { Problem } from "@spawnite/client";
import { TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { Repair } from "../session/open-map.ts";
import { useEditor, useStatus } from "./context.ts";

const NOTICE_MS = 6000;

const REPAIRS: Partial<Record<Problem["code"], [Repair, string][]>> = {
  "base-moved": [
    ["keep-heights", "Keep my heights"],
    ["move-with-ground", "Move my edits with the ground"],
  ],
  "grid-mismatch": [["resample", "Resample my edits"]],
};

/** What stands between the creator and their work, over the view. */
export function Alerts() {
  const { session } = useEditor();
  const disconnected = useStatus(({ connection }) => connection === "reconnecting");
  const deleted = useStatus((status) => status.deleted);
  const saveRefused = useStatus((status) => status.saveRefused);
  const ready = useStatus((status) => status.ready);
  // A map whose file has never loaded may have no socket to say so on.
  const problem = useStatus(({ problem, ready, maps, map }) =>
    ready ? problem : (problem ?? maps.find(({ name }) => name === map)?.problem),
  );
  return (
    <div className="alerts">
      {disconnected && (ready || !problem) && (
        <Alert
          title="The daemon is not answering"
          detail="Run spawnited start in the game's folder, and this page carries on."
        />
      )}
      {deleted && (
        <Alert
          title="This map was deleted"
          detail="Its file is in .spawnite/bin, and moving it back to src/maps restores it. Press the map's name to open another."
        />
      )}
      {problem && (
        <Alert title={problem.title} detail={problem.detail}>
          {REPAIRS[problem.code]?.map(([tool, label]) => (
            <button key={tool} type="button" onClick={() => session.current?.repair(tool)}>
              {label}
            </button>
          ))}
        </Alert>
      )}
      {saveRefused && (
        <Alert title="Your stroke is not saved" detail={saveRefused}>
          <button type="button" onClick={() => session.current?.settleRefused("retry")}>
            Try again
          </button>
          <button type="button" onClick={() => session.current?.settleRefused("discard")}>
            Discard
          </button>
        </Alert>
      )}
      {!ready && !problem && !disconnected && !deleted && (
        <p className="notice loading">Loading the ground…</p>
      )}
      <Notice />
    </div>
  );
}

export function Alert({ title, detail, children }: { title: string; detail: string; children?: ReactNode }) {
  return (
    <div className="alert" role="alert">
      <TriangleAlert size={16} />
      <div>
        <h2>{title}</h2>
        <p>{detail}</p>
        {children && <div className="alert-actions">{children}</div>}
      </div>
    </div>
  );
}

function Notice() {
  const { status } = useEditor();
  const notice = useStatus((state) => state.notice);
  useEffect(() => {
    const timer = notice && setTimeout(() => status.setState({ notice: undefined }), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice, status]);
  return <div aria-live="polite">{notice && <p className="notice">{notice.text}</p>}</div>;
}
