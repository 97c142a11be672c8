import type { Bounds, Schemas } from "@spawnite/client";
import { useState } from "react";
import { noticeText } from "../../session/notices.ts";
import { rounded } from "../../state/numbers.ts";
import { areaRound, type PublishedArea, publishedAreaOf, publishPatch } from "../../state/published-area.ts";
import { sentence } from "../../state/stores.ts";
import { toggled } from "../../state/workspace.ts";
import { useEditor, useStatus } from "../context.ts";
import { NumberField } from "../controls/number-field.tsx";
import { SwitchRow } from "../controls/switch-row.tsx";
import { useAnswer, useSubmission } from "../forms/answers.ts";
import { FactList } from "../forms/facts.tsx";
import { FormDialog } from "../forms/form-dialog.tsx";
import { useOutline } from "../forms/outline.ts";
import { bytesText, counted, sizeText, titled } from "../wording.ts";

const SIDES = ["west", "east", "north", "south"] as const;

/** Chooses where players can go, says what building the game would then take, and builds it. */
export function PublishForm() {
  const { session, stores } = useEditor();
  const { map = "", grid, regions, revision } = useStatus((status) => status);
  const publishing = session.current?.publishing;
  const saved = publishing?.area ?? publishedAreaOf(undefined);
  const [chosen, choose] = useState<PublishedArea>();
  // Taken once, since the outline moves the camera.
  const [offered] = useState(() => areaRound(grid, stores.viewInfo.getState().eye?.target ?? grid.center));
  const area = chosen ?? saved;
  const { rect } = area;
  const isSaved = JSON.stringify(publishPatch(area)) === JSON.stringify(publishPatch(saved));
  const isWhole = !rect && area.regions.length === 0;
  useOutline(rect);

  const estimate = useAnswer({ revision }, async () => publishing?.build({ dryRun: true }));
  const setting = useSubmission(area, async () => publishing?.setArea(area).then(() => choose(undefined)), {
    staysOpen: true,
  });
  const building = useSubmission({ revision }, async () => {
    const { text = "", notices = [] } = (await publishing?.build()) ?? {};
    stores.notify([...text.split("\n"), ...notices.map(noticeText)].map(sentence).join(" "));
  });
  const names = new Set([...regions.map(({ name }) => name), ...saved.regions]);
  return (
    <FormDialog
      title={`Publish ${map}`}
      isBesideView
      leave="Close"
      problem={isSaved ? (building.refusal ?? estimate.refusal) : setting.refusal}
      action={
        isSaved
          ? { label: "Build", off: !estimate.isCurrent, ...building }
          : { label: "Set the area", ...setting }
      }
    >
      <h3 className="form-heading">Where players can go</h3>
      <SwitchRow
        label="Rectangle"
        detail={rect && sizeText([Math.abs(rect.east - rect.west), Math.abs(rect.south - rect.north)])}
        checked={rect !== undefined}
        onChange={(isOn) => choose({ ...area, rect: isOn ? (saved.rect ?? offered) : undefined })}
      />
      {rect && <EdgeFields value={rect} onChange={(rect) => choose({ ...area, rect })} />}
      <div className="published-regions">
        {[...names].map((name) => (
          <SwitchRow
            key={name}
            label={name}
            detail="Region"
            checked={area.regions.includes(name)}
            onChange={() => choose({ ...area, regions: toggled(area.regions, name) })}
          />
        ))}
      </div>
      <p className="note">
        {isWhole
          ? "With none chosen, all of the map would be built in full detail."
          : "That is built in full detail, and the rest coarsely, as scenery."}{" "}
        {!isSaved && "Set the area to see what it would take. History can undo that."}
      </p>
      {isSaved && !estimate.refusal && (
        <Cost map={map} estimate={estimate.isCurrent ? estimate.answer : undefined} />
      )}
    </FormDialog>
  );
}

function EdgeFields({ value, onChange }: { value: Bounds; onChange(bounds: Bounds): void }) {
  const grid = useStatus((status) => status.grid);
  return SIDES.map((side) => {
    const isX = side === "west" || side === "east";
    const [min, max] = isX ? [grid.west, grid.east] : [grid.north, grid.south];
    const set = (metres: number) => onChange({ ...value, [side]: metres });
    return (
      <NumberField
        key={side}
        label={titled(side)}
        unit="m"
        range={{ min, max, step: 16 * grid.cell }}
        value={value[side]}
        form={{ problem: undefined }}
        onChange={set}
        onDrag={set}
      />
    );
  });
}

function Cost({ map, estimate }: { map: string; estimate: Schemas["BuildAnswer"] | undefined }) {
  const { detail, seconds = 0, files = 0, bytes = 0, maps = [] } = estimate ?? {};
  const share = detail?.[map];
  const rows = {
    "Maps of the game": estimate && `${maps.length}, into ${estimate.out}`,
    "Of this one, in full detail":
      share === undefined ? undefined : `${Math.max(rounded(100 * share, 2), 0.01)}%`,
    Files: estimate && `about ${files.toLocaleString("en")}`,
    Size: estimate && `about ${bytesText(bytes)}`,
    Time:
      estimate &&
      `about ${seconds < 100 ? counted(Math.ceil(seconds), "second") : counted(Math.round(seconds / 60), "minute")}`,
  };
  return (
    <>
      <h3 className="form-heading">{estimate ? "A build would take" : "Estimating…"}</h3>
      <FactList rows={Object.entries(rows)} />
    </>
  );
}
