import { gridOf, type Problem } from "@spawnite/client";
import { useState } from "react";
import { problemOf } from "../../session/replies.ts";
import { isUnsaved } from "../../state/status.ts";
import { sentence } from "../../state/stores.ts";
import type { ImportOptions, PendingImport } from "../../state/workspace.ts";
import { useEditor, useStatus, useWorkspace } from "../context.ts";
import { Segments } from "../controls/segments.tsx";
import { SwitchRow } from "../controls/switch-row.tsx";
import { FieldError, useAnswer, useSubmission } from "../forms/answers.ts";
import { FactList } from "../forms/facts.tsx";
import { FormDialog, WarningList } from "../forms/form-dialog.tsx";
import { NameField, unusedName } from "../forms/name-field.tsx";
import { SAVED_AT_ONCE } from "../forms/reshape.ts";
import { SketchPicture } from "../forms/sketch-picture.tsx";
import {
  askedBy,
  conversionsOf,
  factsOf,
  type ImportedFile,
  importProblemText,
  inUse,
  isOtherSize,
  isTooSteep,
  nameFor,
  warningsOf,
} from "./import-choices.ts";
import { HeightFields, SculptedField, SplatFields, WidthField } from "./import-fields.tsx";
import { PartPicker } from "./part-picker.tsx";
import { PartFields, ScaleFields, UnitFields } from "./survey-fields.tsx";

const PLACES = ["thisMap", "newMap"] as const;
type Place = (typeof PLACES)[number];
const CONTENTS = ["heights", "colours", "splat"] as const;
const FITS = ["stretch", "crop", "pad"] as const;

export function ImportForm() {
  const pendingImport = useWorkspace((workspace) => workspace.pendingImport);
  if (!pendingImport) return null;
  // The same file may be dropped again, with its sidecar.
  const { file, others, options } = pendingImport;
  const files = [file, ...others].map(({ name, lastModified }) => [name, lastModified]);
  return <Fields key={JSON.stringify([files, options])} {...pendingImport} />;
}

function Fields({ file, others, options: given, sidecar }: PendingImport) {
  const { session, transfers } = useEditor();
  const { map, maps, layers, revision } = useStatus((status) => status);
  const unsaved = useStatus(isUnsaved);
  const activeLayer = useWorkspace((workspace) => workspace.activeLayer);
  const taken = maps.map((entry) => entry.name);
  // A game with no map of its own would rather start one than alter the built-in.
  const [suggestsNewMap, setSuggestsNewMap] = useState(() => maps.every(({ builtIn }) => builtIn));
  const [place, setPlace] = useState<Place>();
  const isNewMap = place ? place === "newMap" : suggestsNewMap;
  const [name, setName] = useState(() => unusedName(nameFor(file.name), taken));
  const [chosen, setChosen] = useState(given);
  const [detected, setDetected] = useState<ImportedFile["as"]>();
  const [sizeProblem, setSizeProblem] = useState<Problem>();
  const [isSculpted, setSculpted] = useState(false);
  const [asked, setAsked] = useState<string[]>([]);
  const ask = (names: string[]) => setAsked((before) => [...new Set([...before, ...names])]);
  const choose = (options: ImportOptions) => setChosen((before) => ({ ...before, ...options }));

  const newMap = isNewMap ? name.trim() : undefined;
  const layer = isNewMap ? undefined : layers.find(({ id }) => id !== null && id === activeLayer)?.name;
  const options = inUse(
    { ...chosen, as: chosen.as ?? (detected === "heights" ? undefined : detected) },
    isNewMap,
    layer,
  );
  const dryRun = useAnswer({ newMap, options, revision }, async () => {
    if (newMap === "") throw new FieldError("name", "give the new map a name");
    const runDry = async (more: ImportOptions) =>
      session.current?.exchange.runDry({ file, others, newMap, options: { ...options, ...more } });
    const answer = await runDry({}).catch((error) => {
      const problem = problemOf(error);
      ask(askedBy({ problem }));
      if (problem?.code === "needs-size") setSizeProblem(problem);
      if (problem?.code !== "base-moved" || options.onBaseMove) throw error;
      // The file's fields and picture show while the choice is open.
      setSculpted(true);
      return runDry({ onBaseMove: "keep-heights" });
    });
    if (isNewMap && !answer?.created)
      throw new FieldError("name", `the game already has a map ${newMap}: choose another name`);
    if (detected === undefined && answer && (isTooSteep(answer) || isOtherSize(answer)))
      setSuggestsNewMap(true);
    ask(askedBy({ notices: answer?.notices }));
    setDetected((first) => first ?? answer?.file.as);
    return answer;
  });
  const { answer } = dryRun;
  const [found, content] = [answer?.file, chosen.as ?? detected];
  const submission = useSubmission({ newMap, options: { ...options, as: content } }, (request) =>
    session.import({ ...request, file, others }),
  );

  const { refusal, problem, field } = submission.refusal === undefined ? dryRun : submission;
  const isOfName = isNewMap && field === "name";
  const asksOfSculpting = isSculpted && !isNewMap && content === "heights";
  // Cropped or padded, the picture's edges are not the file's.
  const picksPart = found !== undefined && (options.fit ?? "stretch") === "stretch";
  const lacksSidecar = problem?.remedy?.name === "file" && file.size > 0;
  const isMask = detected === "heights";
  const chooseContent = (as: ImportedFile["as"]) =>
    choose({ as, materials: chosen.materials ?? (as === "splat" && isMask ? "rock" : undefined) });
  const outcome =
    content === "heights"
      ? `It replaces the land under ${map}’s edits. ${unsaved ? "Your unsaved edits are saved first. " : ""}${SAVED_AT_ONCE}`
      : `${content === "colours" ? "Each cell gets the material nearest its colour. " : ""}It is one undo step in your unsaved edits.`;
  return (
    <FormDialog
      title={`Import ${file.name}${others.length > 0 ? ` and ${others.length} more` : ""}`}
      picture={
        <SketchPicture
          sketch={answer?.preview}
          isStale={!dryRun.isCurrent}
          isCoarse={answer?.preview ? gridOf(answer).columns > answer.preview.side : false}
          instead={refusal && "Nothing to show yet."}
          overlay={
            picksPart &&
            dryRun.isCurrent && (
              <PartPicker shown={found.crop} onPick={(part) => choose({ crop: part.join() })} />
            )
          }
        >
          {picksPart && <div>Drag on it to take {chosen.crop ? "a smaller" : "a"} part.</div>}
          {answer && <FactList rows={factsOf(answer)} />}
        </SketchPicture>
      }
      problem={isOfName ? undefined : problem ? importProblemText(problem, others.length > 0) : refusal}
      action={{
        label: "Import",
        off: !dryRun.isCurrent || (asksOfSculpting && !chosen.onBaseMove),
        ...submission,
      }}
    >
      {sidecar && <p className="note sidecar">Filled in from {sidecar}.</p>}
      <Segments<Place>
        label="Into"
        choices={PLACES}
        value={isNewMap ? "newMap" : "thisMap"}
        onChange={setPlace}
      />
      {isNewMap && <NameField value={name} problem={isOfName ? refusal : undefined} onChange={setName} />}
      {isNewMap && answer && <ScaleFields {...{ chosen, choose, answer }} />}
      {sizeProblem && <WidthField chosen={chosen} choose={choose} problem={sizeProblem} />}
      <UnitFields {...{ chosen, choose, asked }} />
      {!found && asked.includes("max") && <HeightFields {...{ chosen, choose, isNewMap }} />}
      {lacksSidecar && (
        <div className="buttons form-offer">
          <span>A file and its sidecars have the same stem.</span>
          <button type="button" className="button apart" onClick={() => transfers.choose()}>
            Add a sidecar…
          </button>
        </div>
      )}
      {found && (
        <>
          <PartFields {...{ chosen, found, choose }} />
          {!found.inMetres && (
            <Segments label="As" choices={CONTENTS} value={content} onChange={chooseContent} />
          )}
          {!isNewMap && asked.includes("fit") && (
            <Segments
              label="Fit"
              choices={FITS}
              value={chosen.fit ?? "stretch"}
              onChange={(fit) => choose({ fit })}
            />
          )}
          {content === "heights" && <HeightFields {...{ chosen, found, choose, isNewMap }} />}
          {asksOfSculpting && <SculptedField chosen={chosen} choose={choose} />}
          {content === "splat" && <SplatFields {...{ chosen, found, choose, isMask }} />}
          <SwitchRow
            label="Flip"
            detail="South row first, as Unity writes"
            checked={chosen.flip ?? false}
            onChange={(flip) => choose({ flip })}
          />
          {!sidecar && (found.format === "r16" || found.format === "r8") && (
            <p className="note">
              A RAW file does not say its heights or which row is first. If it has a sidecar, drop that here.
            </p>
          )}
          {!refusal && answer && <Conversions lines={conversionsOf(answer)} />}
          {!refusal && answer && <WarningList lines={warningsOf(answer)} />}
          {!isNewMap && <p className="note">{outcome}</p>}
        </>
      )}
    </FormDialog>
  );
}

function Conversions({ lines }: { lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <section className="conversions">
      <h3>Converted</h3>
      {lines.map((line) => (
        <p key={line}>{sentence(line)}</p>
      ))}
    </section>
  );
}
