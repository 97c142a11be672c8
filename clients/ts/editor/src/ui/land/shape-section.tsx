import { Download, Package, RefreshCw, Scaling, Sparkles, Upload } from "lucide-react";
import { isUndone } from "../../state/status.ts";
import { sentence } from "../../state/stores.ts";
import { useEditor, useStatus } from "../context.ts";
import { Section } from "../controls/section.tsx";
import { gridText } from "../wording.ts";

const FORMS = [
  { form: "generate", label: "Generate…", Icon: Sparkles },
  { form: "regenerate", label: "Regenerate…", Icon: RefreshCw },
  { form: "resize", label: "Resize…", Icon: Scaling },
] as const;

export function ShapeSection() {
  const { session, transfers } = useEditor();
  const grid = useStatus((status) => gridText(status.grid));
  return (
    <Section id="shape" title="Shape" action={<span className="section-aside">{grid}</span>}>
      <ImportedBase />
      <div className="shape-buttons">
        {FORMS.map(({ form, label, Icon }) => (
          <button key={form} type="button" className="button" onClick={() => session.openForm(form)}>
            <Icon size={14} />
            {label}
          </button>
        ))}
      </div>
      <div className="shape-buttons">
        <button type="button" className="button" onClick={() => transfers.choose()}>
          <Upload size={14} />
          Import…
        </button>
        <button type="button" className="button" onClick={() => session.openForm("export")}>
          <Download size={14} />
          Export…
        </button>
        <button type="button" className="button" onClick={() => session.openForm("publish")}>
          <Package size={14} />
          Publish…
        </button>
      </div>
      <LastReshape />
    </Section>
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
