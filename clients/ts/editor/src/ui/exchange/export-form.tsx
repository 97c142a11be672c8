import { useState } from "react";
import { type ExportRequest, filesOf, type Sidecar } from "../../session/exchange.ts";
import { noticeText } from "../../session/notices.ts";
import { isUnsaved } from "../../state/status.ts";
import { sentence } from "../../state/stores.ts";
import { useEditor, useStatus } from "../context.ts";
import { NameSelect } from "../controls/name-select.tsx";
import { Segments } from "../controls/segments.tsx";
import { SwitchRow } from "../controls/switch-row.tsx";
import { useAnswer, useSubmission } from "../forms/answers.ts";
import { FactList } from "../forms/facts.tsx";
import { FormDialog, WarningList } from "../forms/form-dialog.tsx";

type Format = ExportRequest["format"];

const LABELS: Record<Format, string> = {
  png16: "Heights, 16-bit PNG",
  r16: "Heights, 16-bit RAW",
  r32: "Heights in metres, 32-bit RAW",
  exr: "Heights in metres, EXR",
  tiff: "Heights in metres, TIFF",
  splat: "Materials, as splat maps",
  control: "Materials and holes, as a control map",
  objects: "Scatter, props and regions, JSON",
  glb: "The whole level, glTF",
};

const ENGINES = ["any", "unity", "unreal", "godot"] as const;
type Engine = (typeof ENGINES)[number];

/** What each engine imports, the best first. */
const FORMATS: Record<Engine, [Format, ...Format[]]> = {
  any: ["png16", "r16", "r32", "exr", "tiff", "splat", "objects", "glb"],
  unity: ["r16", "splat", "objects", "glb"],
  unreal: ["png16", "r16", "splat", "objects", "glb"],
  godot: ["exr", "r16", "control", "objects", "glb"],
};

function whereToType({ preset, format }: Sidecar): string {
  if (preset === "unreal") return "In Unreal: Landscape, New, Import from File";
  if (preset === "godot") return "In Godot: Terrain3D’s importer";
  return format === "splat"
    ? "In Unity: the terrain and these textures"
    : "In Unity: Terrain Settings, Import Raw";
}

export function ExportForm() {
  const { session, transfers, stores } = useEditor();
  const { map, revision, draft } = useStatus((status) => status);
  const unsaved = useStatus(isUnsaved);
  const [engine, setEngine] = useState<Engine>("any");
  const [picked, setPicked] = useState<Format>();
  const [isInstanced, setInstanced] = useState(false);
  const formats = FORMATS[engine];
  const format = picked && formats.includes(picked) ? picked : formats[0];
  const canInstance = format === "glb" && engine !== "godot";
  const instanced = (canInstance && isInstanced) || undefined;
  const request = { format, preset: engine === "any" ? undefined : engine, instanced };
  const { answer, refusal, isCurrent } = useAnswer({ request, revision, drafted: draft?.updated }, async () =>
    session.current?.exchange.describe(request),
  );
  const download = async (request: ExportRequest) => {
    const files = (await session.current?.exchange.export(request)) ?? [];
    for (const file of files) transfers.download(file);
    stores.notify(`Downloaded ${files.map(({ name }) => name).join(", ")}.`);
  };
  // The numbers stay in sight, to be typed into the engine.
  const submission = useSubmission(request, download, { staysOpen: engine !== "any" });
  return (
    <FormDialog
      title={`Export ${map}`}
      problem={submission.refusal ?? refusal}
      leave="Close"
      action={{ label: "Download", off: !isCurrent, ...submission }}
    >
      <Segments<Engine> label="Engine" choices={ENGINES} value={engine} onChange={setEngine} />
      <div className="row">
        <span>Format</span>
        <NameSelect
          label="Format"
          names={formats.map((it) => LABELS[it])}
          value={LABELS[format]}
          onChange={(label) => setPicked(formats.find((it) => LABELS[it] === label))}
        />
      </div>
      {canInstance && (
        <SwitchRow
          label="Instanced"
          detail="Faster scatter, but not in Godot"
          checked={isInstanced}
          onChange={setInstanced}
        />
      )}
      {answer && !refusal && <Contents sidecar={answer} unsaved={unsaved} />}
    </FormDialog>
  );
}

function Contents({ sidecar, unsaved }: { sidecar: Sidecar; unsaved: boolean }) {
  const { text, pages, settings, notices } = sidecar;
  const { names, sidecar: beside } = filesOf(sidecar);
  const files = names.map((name, page): [string, string] => [name, pages?.[page]?.join(", ") ?? ""]);
  return (
    <>
      <p className="note">
        {sentence(text)} {unsaved && "Your unsaved edits are in it."}
      </p>
      <FactList rows={beside ? [...files, [beside, "A sidecar: how to read it"]] : files} />
      {settings.length > 0 && (
        <>
          <h3 className="form-heading">{whereToType(sidecar)}</h3>
          <FactList rows={settings.map(({ name, value }) => [name, value])} />
        </>
      )}
      <WarningList lines={notices.map(noticeText)} />
    </>
  );
}
