import { TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { hasProblem, parkedDraft } from "../../state/status.ts";
import { useEditor, useSettings, useStatus } from "../context.ts";

/** The most overlaps that are spelt out. All are outlined on the ground. */
const MOST_NAMED = 2;

/** What stands in the way of a Save, and the choices that resolve it. */
export function RecoveryActions() {
  const { session, view } = useEditor();
  const conflicts = useStatus(({ draft }) => draft?.conflicts) ?? [];
  const baseMoved = useStatus((status) => hasProblem(status, "base-moved"));
  const gridChanged = useStatus((status) => hasProblem(status, "grid-mismatch"));
  const drafting = session.current?.drafting;
  const place = conflicts.find(({ bounds }) => bounds)?.bounds;
  const named = conflicts.slice(0, MOST_NAMED).map(({ actor, text }) => `${actor} also changed ${text}.`);
  if (conflicts.length > MOST_NAMED) named.push(`There are ${conflicts.length - MOST_NAMED} more.`);
  return (
    <>
      <ParkedWork />
      {conflicts.length > 0 && (
        <Obstacle
          title="Changed on disk"
          detail={`${named.join(" ")} Reload drops all your unsaved edits, and Undo brings them back. Save anyway writes yours over theirs.`}
        >
          <Choice label="Reload" onClick={() => drafting?.drop("reset")} />
          <Choice label="Save anyway" onClick={() => drafting?.save({ force: true })} />
          {place && <Choice label="Show" onClick={() => view()?.framing.area(place)} />}
        </Obstacle>
      )}
      {baseMoved && (
        <Obstacle
          title="The base moved under your edits"
          detail="The map’s seed, hills, heightmap, regions, paths or rim changed. Either choice then saves."
        >
          <Choice label="Keep my heights" onClick={() => drafting?.settleBase("keep-heights")} />
          <Choice
            label="Move my edits with the ground"
            onClick={() => drafting?.settleBase("move-with-ground")}
          />
        </Obstacle>
      )}
      {gridChanged && (
        <Obstacle
          title="The grid changed under your edits"
          detail="The map has another size or cell. Resampling lays the edits where they were, and saves."
        >
          <Choice label="Resample my edits" onClick={() => drafting?.resample()} />
        </Obstacle>
      )}
    </>
  );
}

function ParkedWork() {
  const { session } = useEditor();
  const name = useSettings((settings) => settings.draft);
  const parked = useStatus((status) => parkedDraft(status, name));
  const [left, setLeft] = useState<string>();
  if (!parked || parked.updated === left) return null;
  return (
    <Obstacle
      title={`You have unsaved edits on the git branch ${parked.branch}`}
      detail="They come back when you switch back, and History lists them meanwhile."
    >
      <Choice label="Bring them here" onClick={() => session.resume(parked)} />
      <Choice label="Leave them there" onClick={() => setLeft(parked.updated)} />
    </Obstacle>
  );
}

function Obstacle({ title, detail, children }: { title: string; detail: string; children: ReactNode }) {
  return (
    <div className="obstacle" role="alert">
      <h2>
        <TriangleAlert size={14} />
        {title}
      </h2>
      <p>{detail}</p>
      <div className="buttons">{children}</div>
    </div>
  );
}

function Choice({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button type="button" className="button" onClick={onClick}>
      {label}
    </button>
  );
}
