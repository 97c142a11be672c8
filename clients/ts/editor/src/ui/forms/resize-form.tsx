import { useState } from "react";
import { useEditor, useStatus } from "../context.ts";
import { byField, useAnswer } from "./answers.ts";
import { Facts } from "./facts.tsx";
import { Caution, FormDialog } from "./form-dialog.tsx";
import { GridFields } from "./grid-fields.tsx";
import { SAVED_AT_ONCE, useRehearsal, useReshape } from "./reshape.ts";

export function ResizeForm() {
  const { session } = useEditor();
  const { map, size, cell, heightmap } = useStatus((status) => status);
  const [grid, setGrid] = useState({ size, cell });
  const sketch = useAnswer({ name: "", ...grid }, (request) => session.sketch(request));
  const rehearsal = useRehearsal({ tool: "resize", ...grid });
  const crop = rehearsal.answer?.crop;
  const submission = useReshape({ tool: "resize", ...grid, crop: crop !== undefined });
  const refusals = byField(sketch.refusal ?? rehearsal.refusal ?? submission.refusal);
  const isSame = grid.size === size && grid.cell === cell;
  const lines = [...(crop ? [crop] : []), ...(rehearsal.answer?.warnings ?? [])];
  return (
    <FormDialog
      title={`Resize ${map}`}
      problem={refusals.other ?? refusals.name}
      action={{
        label: crop ? "Crop and resize" : "Resize",
        destroys: crop !== undefined,
        off: isSame || !rehearsal.isCurrent,
        ...submission,
      }}
    >
      <GridFields value={grid} refusals={refusals} onChange={setGrid} />
      <Facts facts={sketch.refusal ? undefined : sketch.answer?.facts} />
      {!isSame && !rehearsal.refusal && <Caution lines={lines} />}
      <p className="note">
        {heightmap ? "The imported land and the edits" : "Edits"} stay where they are, in metres from the
        centre. {!isSame && rehearsal.isCurrent && !crop && "Nothing would be cropped. "}
        {SAVED_AT_ONCE}
      </p>
    </FormDialog>
  );
}
