import { gridOf } from "@spawnite/client";
import { useState } from "react";
import { useEditor, useStatus } from "../context.ts";
import { byField, useAnswer, useSubmission } from "./answers.ts";
import { Facts } from "./facts.tsx";
import { FormDialog } from "./form-dialog.tsx";
import { type Grid, GridFields, specOf } from "./grid-fields.tsx";
import { NameField, unusedName } from "./name-field.tsx";
import { type Recipe, RecipeFields, STYLES } from "./recipe-fields.tsx";
import { SketchPad } from "./sketch-pad.tsx";

const CHOICES = ["flat" as const, ...STYLES];

export function CreateForm() {
  const { session } = useEditor();
  const maps = useStatus((status) => status.maps);
  const [name, setName] = useState(() =>
    unusedName(
      "world",
      maps.map((map) => map.name),
    ),
  );
  const [grid, setGrid] = useState<Grid>({ width: 256, cell: 1 });
  const [recipe, setRecipe] = useState<Recipe<(typeof CHOICES)[number]>>({ style: "hills", seed: 1 });
  const { style } = recipe;
  const land = { ...specOf(grid), ...(style !== "flat" && { ...recipe, style }) };
  const sketch = useAnswer({ name: "", ...land }, (request) => session.sketch(request));
  const submission = useSubmission({ name: name.trim(), ...land }, (request) => session.create(request));
  const refusals = { ...byField(sketch), ...byField(submission) };
  return (
    <FormDialog
      title="New map"
      picture={
        <SketchPad
          sketch={sketch.answer}
          isStale={sketch.refusal !== undefined}
          area={gridOf(land)}
          marks={recipe.sketch ?? []}
          onChange={style === "flat" ? undefined : (marks) => setRecipe({ ...recipe, sketch: marks })}
        />
      }
      problem={refusals.other}
      action={{ label: "Create", ...submission }}
    >
      <NameField
        value={name}
        problem={refusals.name}
        onChange={setName}
        onEnter={() => submission.isBusy || submission.submit()}
      />
      <GridFields value={grid} refusals={refusals} onChange={setGrid} />
      <RecipeFields styles={CHOICES} value={recipe} refusals={refusals} onChange={setRecipe} />
      <Facts grid={sketch.refusal ? undefined : gridOf(land)} facts={sketch.answer?.facts} />
    </FormDialog>
  );
}
