import { useState } from "react";
import { useEditor, useStatus } from "../context.ts";
import { byField, useAnswer } from "./answers.ts";
import { Facts } from "./facts.tsx";
import { FormDialog, WarningList } from "./form-dialog.tsx";
import { GridFields } from "./grid-fields.tsx";
import { SAVED_AT_ONCE, useDryRun, useReshape } from "./reshape.ts";

export function ResizeForm() {
  const { session } = useEditor();
  const { map, size, cell, heightmap } = useStatus((status) => status);
  const [grid, setGrid] = useState({ size, cell });
  const sketch = useAnswer({ name: "", ...grid }, (request) => session.sketch(request));
  const dryRun = useDryRun({ tool: "resize", ...grid });
  const crop = dryRun.answer?.crop;
  const submission = useReshape({ tool: "resize", ...grid, crop: crop !== undefined });
  const refusals = byField(sketch, dryRun, submission);
  const isSame = grid.size === size && grid.cell === cell;
  const lines = [...(crop ? [crop] : []), ...(dryRun.answer?.warnings ?? [])];
  return (
    <FormDialog
      title={`Resize ${map}`}
      problem={refusals.other ?? refusals.name}
      action={{
        label: crop ? "Crop and resize" : "Resize",
        destroys: crop !== undefined,
        off: isSame || !dryRun.isCurrent,
        ...submission,
      }}
    >
      <GridFields value={grid} refusals={refusals} onChange={setGrid} />
      <Facts facts={sketch.refusal ? undefined : sketch.answer?.facts} />
      {!isSame && !dryRun.refusal && <WarningList lines={lines} />}
      <p className="note">
        {heightmap ? "The imported land and the edits" : "Edits"} stay where they are, in metres from the
        centre. {!isSame && dryRun.isCurrent && !crop && "Nothing would be cropped. "}
        {SAVED_AT_ONCE}
      </p>
    </FormDialog>
  );
}
