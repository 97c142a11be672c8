import { type GroundGrid, gridOf, isSameGrid, isWithin } from "@spawnite/client";
import { useState } from "react";
import { isUnsaved } from "../../state/status.ts";
import { useEditor, useStatus } from "../context.ts";
import { Segments } from "../controls/segments.tsx";
import { byField, useAnswer } from "./answers.ts";
import { Facts } from "./facts.tsx";
import { FormDialog, WarningList } from "./form-dialog.tsx";
import { type Grid, GridFields, specOf } from "./grid-fields.tsx";
import { useOutline } from "./outline.ts";
import { SAVED_AT_ONCE, useDryRun, useReshape } from "./reshape.ts";
import { extended, NO_EXTENSION, SideFields } from "./side-fields.tsx";

const WAYS = ["sides", "sizeAndCell"] as const;
type Way = (typeof WAYS)[number];

export function ResizeForm() {
  const { session } = useEditor();
  const { map, grid: old, heightmap } = useStatus((status) => status);
  const unsaved = useStatus(isUnsaved);
  const [way, setWay] = useState<Way>("sides");
  const [extend, setExtend] = useState(NO_EXTENSION);
  const [fields, setFields] = useState<Grid>({ width: old.width, depth: old.depth, cell: old.cell });
  const bySides = way === "sides";
  const edit = { tool: "resize" as const, ...(bySides ? { extend } : specOf(fields)) };
  const next = bySides ? extended(old, extend) : gridOf({ ...specOf(fields), center: old.center });
  const isSame = isSameGrid(old, next);

  const sketch = useAnswer({ name: "", ...specOf(next ?? old) }, (request) => session.sketch(request));
  const dryRun = useDryRun(edit);
  const onlyGrows = bySides && next !== undefined && covers(next, old);
  // Any other resize would leave unsaved edits on a grid that has gone, where they could not simply be saved.
  const mustSave = unsaved && !isSame && !onlyGrows;
  const crop = mustSave ? undefined : dryRun.answer?.crop;
  const submission = useReshape({ ...edit, crop: crop !== undefined });
  const refusals = byField(dryRun, submission);
  const shown = dryRun.refusal ? undefined : next;
  // Once it is applied, the same amounts would be measured from the new edges.
  useOutline(submission.isBusy ? undefined : shown);

  const lines = [...(crop ? [crop] : []), ...(dryRun.answer?.warnings ?? [])];
  return (
    <FormDialog
      title={`Resize ${map}`}
      isBesideView
      problem={bySides ? Object.values(refusals)[0] : refusals.other}
      action={{
        label: crop ? "Crop and resize" : "Resize",
        destroys: crop !== undefined,
        off: isSame || mustSave || !dryRun.isCurrent,
        ...submission,
      }}
    >
      <Segments<Way> label="By" choices={WAYS} value={way} onChange={setWay} />
      {bySides ? (
        <SideFields value={extend} cell={old.cell} onChange={setExtend} />
      ) : (
        <GridFields value={fields} refusals={refusals} onChange={setFields} />
      )}
      {mustSave && !dryRun.refusal && (
        <div className="buttons form-offer">
          <span>Only growing keeps edits unsaved.</span>
          <button type="button" className="button apart" onClick={() => session.current?.drafting.save()}>
            Save them first
          </button>
        </div>
      )}
      {!isSame && !mustSave && !dryRun.refusal && <WarningList lines={lines} />}
      <Facts grid={shown} facts={sketch.refusal ? undefined : sketch.answer?.facts} />
      <p className="note">
        {bySides
          ? "A positive amount adds ground, and a negative one crops. What stays does not move or change. "
          : `The map keeps its middle. ${heightmap ? "The imported land and the edits" : "Edits"} stay where they are. `}
        {SAVED_AT_ONCE}
      </p>
    </FormDialog>
  );
}

function covers(outer: GroundGrid, { west, north, east, south }: GroundGrid): boolean {
  return isWithin(outer, west, north) && isWithin(outer, east, south);
}
