import type { Schemas } from "@spawnite/client";
import { useState } from "react";
import { useEditor, useStatus } from "../context.ts";
import { counted } from "../wording.ts";
import { byField, useAnswer } from "./answers.ts";
import { FormDialog, WarningList } from "./form-dialog.tsx";
import { specOf } from "./grid-fields.tsx";
import { type Recipe, RecipeFields, STYLES } from "./recipe-fields.tsx";
import { SAVED_AT_ONCE, useDryRun, useReshape } from "./reshape.ts";
import { SketchPad } from "./sketch-pad.tsx";

/** The edits that both forms drop, or the locked layer that stops them. */
function useLoss() {
  const { answer, refusal, isCurrent } = useDryRun({ tool: "regenerate" });
  const { points = 0, cells = 0 } = answer?.changed ?? {};
  const held = `${counted(points, "sculpted point")} and ${counted(cells, "painted cell")}`;
  const lines = points + cells > 0 ? [`This drops the height and paint edits of every layer: ${held}`] : [];
  return { lines, refusal, isKnown: isCurrent };
}

export function GenerateForm() {
  const { session } = useEditor();
  const { map, grid, heightmap } = useStatus((status) => status);
  const [recipe, setRecipe] = useState<Recipe<Schemas["Style"]>>(() => {
    const file = session.current?.live.file;
    // The daemon has validated the file.
    const now = (file?.landscape ?? {}) as Partial<Recipe<Schemas["Style"]>>;
    return { style: now.style ?? "hills", seed: now.seed ?? Number(file?.seed ?? 1), sketch: now.sketch };
  });
  const sketch = useAnswer({ name: "", ...specOf(grid), center: grid.center, ...recipe }, (request) =>
    session.sketch(request),
  );
  const loss = useLoss();
  const dryRun = useDryRun({ tool: "generate", ...recipe });
  const submission = useReshape({ tool: "generate", ...recipe });
  const { seed, relief, clearing } = byField(sketch);
  return (
    <FormDialog
      title={`Generate ${map}`}
      picture={
        <SketchPad
          sketch={sketch.answer}
          isStale={sketch.refusal !== undefined}
          area={grid}
          marks={recipe.sketch ?? []}
          onChange={(marks) => setRecipe({ ...recipe, sketch: marks })}
        />
      }
      problem={
        submission.refusal ?? ((seed ?? relief ?? clearing) ? undefined : (sketch.refusal ?? dryRun.refusal))
      }
      action={{
        label: "Generate",
        destroys: loss.lines.length > 0,
        off: !dryRun.isCurrent,
        ...submission,
      }}
    >
      <RecipeFields
        styles={STYLES}
        value={recipe}
        refusals={{ seed, relief, clearing }}
        onChange={setRecipe}
      />
      <p className="note">
        The recipe replaces the {heightmap ? "imported land" : "land"}, its rules and any height and paint
        edits. Regions, paths, waters and props stay, and the picture leaves them out. {SAVED_AT_ONCE}
      </p>
      <WarningList lines={dryRun.answer?.warnings ?? []} />
    </FormDialog>
  );
}

export function RegenerateForm() {
  const map = useStatus((status) => status.map);
  const made = useStatus(({ heightmap }) => (heightmap ? "imported" : "made"));
  const loss = useLoss();
  const submission = useReshape({ tool: "regenerate" });
  const isBare = loss.isKnown && loss.lines.length === 0;
  return (
    <FormDialog
      title={`Regenerate ${map}`}
      problem={submission.refusal ?? loss.refusal}
      action={{ label: "Regenerate", destroys: true, off: !loss.isKnown || isBare, ...submission }}
    >
      <p className="note">
        {isBare
          ? `There are no height or paint edits to drop, so the land is already as it was ${made}.`
          : `The land goes back to how it was ${made}. Its rules, holes, scatter and props stay. ${SAVED_AT_ONCE}`}
      </p>
      <WarningList lines={loss.lines} />
    </FormDialog>
  );
}
