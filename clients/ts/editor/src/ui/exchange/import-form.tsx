import { Refusal } from "@spawnite/client";
import { useState } from "react";
import { messageOf } from "../../session/replies.ts";
import { isUnsaved } from "../../state/status.ts";
import type { ImportOptions, Offered } from "../../state/workspace.ts";
import { useEditor, useStatus, useWorkspace } from "../context.ts";
import { NumberField } from "../controls/number-field.tsx";
import { Segments } from "../controls/segments.tsx";
import { SwitchRow } from "../controls/switch-row.tsx";
import { useAnswer, useSubmission } from "../forms/answers.ts";
import { FactList } from "../forms/facts.tsx";
import { Caution, FormDialog } from "../forms/form-dialog.tsx";
import { CELL } from "../forms/grid-fields.tsx";
import { NameField, unusedName } from "../forms/name-field.tsx";
import { SAVED_AT_ONCE } from "../forms/reshape.ts";
import { SketchPicture } from "../forms/sketch-picture.tsx";
import { cautionsOf, type Found, factsOf, inUse, isTooSteep, nameFor, problemOf } from "./import-choices.ts";
import { HeightFields, NO_PROBLEM, SculptedField, SplatFields, WidthField } from "./import-fields.tsx";

const PLACES = ["thisMap", "newMap"] as const;
type Place = (typeof PLACES)[number];
const CONTENTS = ["heights", "colours", "splat"] as const;
const FITS = ["stretch", "crop", "pad"] as const;

export function ImportForm() {
  const offered = useWorkspace((workspace) => workspace.offered);
  if (!offered) return null;
  // The same file may be dropped again, with its sidecar.
  const { file, options } = offered;
  return <Fields key={JSON.stringify([file.name, file.lastModified, options])} {...offered} />;
}

function Fields({ file, options: given, sidecar }: Offered) {
  const { session } = useEditor();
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
  const [detected, setDetected] = useState<Found["as"]>();
  const [askedSize, setAskedSize] = useState<string>();
  const [isSculpted, setSculpted] = useState(false);
  const choose = (options: ImportOptions) => setChosen((before) => ({ ...before, ...options }));

  const newMap = isNewMap ? name.trim() : undefined;
  const layer = isNewMap ? undefined : layers.find(({ id }) => id !== null && id === activeLayer)?.name;
  const options = inUse(
    { ...chosen, as: chosen.as ?? (detected === "heights" ? undefined : detected) },
    isNewMap,
    layer,
  );
  const rehearsal = useAnswer({ newMap, options, revision }, async () => {
    if (newMap === "") throw new Error("give the new map a name");
    const rehearse = async (more: ImportOptions) =>
      session.current?.exchange.rehearse({ file, newMap, options: { ...options, ...more } });
    const answer = await rehearse({}).catch((error) => {
      const code = error instanceof Refusal && error.problem.code;
      if (code === "needs-size") setAskedSize(messageOf(error));
      if (code !== "base-moved" || options.onBaseMove) throw error;
      // The file's fields and picture show while the choice is open.
      setSculpted(true);
      return rehearse({ onBaseMove: "keep-heights" });
    });
    if (isNewMap && !answer?.created)
      throw new Error(`the game already has a map ${newMap}: choose another name`);
    if (detected === undefined && answer && isTooSteep(answer)) setSuggestsNewMap(true);
    setDetected((first) => first ?? answer?.file.as);
    return answer;
  });
  const { answer } = rehearsal;
  const [found, content] = [answer?.file, chosen.as ?? detected];
  const submission = useSubmission({ newMap, options: { ...options, as: content } }, (request) =>
    session.import({ ...request, file }),
  );

  const refusal = submission.refusal ?? rehearsal.refusal;
  const isOfName =
    isNewMap && refusal !== undefined && /\bnames?\b/.test(refusal) && !/materials/.test(refusal);
  const asksOfSculpting = isSculpted && !isNewMap && content === "heights";
  const isMask = detected === "heights";
  const chooseContent = (as: Found["as"]) =>
    choose({ as, materials: chosen.materials ?? (as === "splat" && isMask ? "rock" : undefined) });
  const outcome =
    content === "heights"
      ? `It replaces the land under ${map}’s edits. ${unsaved ? "Your unsaved edits are saved first. " : ""}${SAVED_AT_ONCE}`
      : `${content === "colours" ? "Each cell gets the material nearest its colour. " : ""}It is one undo step in your unsaved edits.`;
  return (
    <FormDialog
      title={`Import ${file.name}`}
      picture={
        <SketchPicture
          sketch={answer?.preview}
          isStale={!rehearsal.isCurrent}
          isCoarse={answer?.preview ? answer.size / answer.cell > answer.preview.side : false}
          instead={refusal && "Nothing to show yet."}
        >
          {answer && <FactList rows={factsOf(answer)} />}
        </SketchPicture>
      }
      problem={isOfName ? undefined : refusal && problemOf(refusal)}
      action={{
        label: "Import",
        off: !rehearsal.isCurrent || (asksOfSculpting && !chosen.onBaseMove),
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
      {isNewMap && answer && (
        <NumberField
          label="Cell"
          unit="m"
          range={CELL}
          value={chosen.cell}
          empty={{
            reads: answer.created ? String(answer.cell) : "auto",
            onEmptied: () => choose({ cell: undefined }),
          }}
          form={NO_PROBLEM}
          onChange={(cell) => choose({ cell })}
        >
          <span className="muted">Between two samples</span>
        </NumberField>
      )}
      {askedSize !== undefined && <WidthField chosen={chosen} choose={choose} refusal={askedSize} />}
      {found && (
        <>
          {!found.inMetres && (
            <Segments label="As" choices={CONTENTS} value={content} onChange={chooseContent} />
          )}
          {found.width !== found.height && (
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
          {!sidecar && found.format === "r16" && (
            <p className="note">
              A RAW file does not say its heights or which row is first. If it has a sidecar, drop that here.
            </p>
          )}
          {!refusal && answer && <Caution lines={cautionsOf(answer)} />}
          {!isNewMap && <p className="note">{outcome}</p>}
        </>
      )}
    </FormDialog>
  );
}
