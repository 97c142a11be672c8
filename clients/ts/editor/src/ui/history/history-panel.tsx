import { RotateCcwClock } from "lucide-react";
import { useState } from "react";
import { type Commit, isUndone } from "../../state/status.ts";
import { useEditor, useSettings, useStatus } from "../context.ts";
import { Empty } from "../controls/empty.tsx";
import { Entry } from "../controls/entry.tsx";
import { NameSelect } from "../controls/name-select.tsx";
import { RequestsSection } from "../requests/requests-section.tsx";
import { OtherDrafts } from "./other-drafts.tsx";

export function HistoryPanel() {
  const { session } = useEditor();
  const commits = useStatus((status) => status.commits);
  const hasOlder = useStatus((status) => status.hasOlderCommits);
  const [only, setOnly] = useState<string>();
  const actors = [...new Set(commits.map(({ actor }) => actor))];
  const shown = commits.filter(({ actor }) => only === undefined || !actors.includes(only) || actor === only);
  return (
    <>
      {commits.length > 0 && (
        <div className="panel-top">
          <NameSelect
            label="Whose edits"
            names={actors}
            value={only}
            none="Everyone’s edits"
            onChange={setOnly}
          />
        </div>
      )}
      <div className="scroller">
        <RequestsSection />
        <OtherDrafts />
        {commits.length === 0 ? (
          <Empty Icon={RotateCcwClock} title="Nothing has been saved yet">
            <p>Each save, command and agent’s edit is listed here, and can be undone by itself.</p>
          </Empty>
        ) : (
          <ol className="list" aria-label="Saved edits">
            {shown.map((commit) => (
              <CommitEntry key={commit.revision} commit={commit} />
            ))}
          </ol>
        )}
        {hasOlder && (
          <div className="list-end">
            <button type="button" className="button" onClick={() => session.current?.history.showOlder()}>
              Show older
            </button>
          </div>
        )}
      </div>
    </>
  );
}

function CommitEntry({ commit }: { commit: Commit }) {
  const { session, view } = useEditor();
  const { revision, actor, time, summary, kind, changed } = commit;
  const isMine = useSettings((settings) => settings.actor === actor);
  const undone = useStatus(({ commits }) => isUndone(commit, commits));
  const step = undone ? "Redo" : "Undo";
  const show = (bounds: number[][]) => {
    session.current?.history.highlight(commit);
    view()?.framing.area(bounds);
  };
  return (
    <Entry actor={actor} isMine={isMine} time={time} text={summary} struck={kind === "edit" && undone}>
      {kind === "edit" && (
        <button
          type="button"
          className="link"
          aria-label={`${step} revision ${revision}`}
          onClick={() => session.current?.history.reverse(commit)}
        >
          {step}
        </button>
      )}
      {changed.bounds && (
        <button
          type="button"
          className="link"
          aria-label={`Show revision ${revision}`}
          onClick={() => changed.bounds && show(changed.bounds)}
        >
          Show
        </button>
      )}
      <small className="muted apart">Revision {revision}</small>
    </Entry>
  );
}
