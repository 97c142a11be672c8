import { isUndone } from "../../state/status.ts";
import { sentence } from "../../state/stores.ts";
import { useEditor, useStatus } from "../context.ts";
import type { Action } from "../controls/action.ts";
import { Section } from "../controls/section.tsx";
import { gridText } from "../wording.ts";
import { mapActions } from "./map-actions.ts";

export function ShapeSection() {
  const actions = mapActions(useEditor());
  const grid = useStatus((status) => gridText(status.grid));
  return (
    <Section id="shape" title="Shape" action={<span className="section-aside">{grid}</span>}>
      <ImportedBase />
      <Buttons actions={[actions.generate, actions.regenerate, actions.resize]} />
      <Buttons actions={[actions.import, actions.export, actions.publish]} />
      <LastReshape />
    </Section>
  );
}

function Buttons({ actions }: { actions: Action[] }) {
  return (
    <div className="shape-buttons">
      {actions.map(({ label, Icon, run }) => (
        <button key={label} type="button" className="button" onClick={() => run()}>
          <Icon size={14} />
          {label}
        </button>
      ))}
    </div>
  );
}

function ImportedBase() {
  const heightmap = useStatus((status) => status.heightmap);
  if (!heightmap) return null;
  const { file, min, max, baked } = heightmap;
  const range = min !== undefined && max !== undefined ? `, from ${min} to ${max} m` : "";
  return (
    <p className="note imported-base">
      The {baked ? "whole base" : "land"} is an imported image{range}. Commit <code>src/maps/{file}</code>{" "}
      with the map.
    </p>
  );
}

/** It is no step of the draft's, so the header's Undo does not reach it. */
function LastReshape() {
  const { session } = useEditor();
  const commits = useStatus((status) => status.commits);
  const at = useStatus(({ reshapedAt }) => reshapedAt);
  const commit = commits.find(({ revision }) => revision === at);
  if (!commit) return null;
  const undone = isUndone(commit, commits);
  return (
    <div className="last-reshape">
      <p className="muted">{undone ? <s>{sentence(commit.summary)}</s> : sentence(commit.summary)}</p>
      <button type="button" className="link" onClick={() => session.current?.history.reverse(commit)}>
        {undone ? "Redo this" : "Undo this"}
      </button>
    </div>
  );
}
