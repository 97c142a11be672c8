import type { Schemas } from "@spawnite/client";
import { useState } from "react";
import { messageOf } from "../../session/replies.ts";
import { sentence } from "../../state/stores.ts";
import { useEditor, useStatus } from "../context.ts";
import { Section } from "../controls/section.tsx";
import { Segments } from "../controls/segments.tsx";
import { SwitchRow } from "../controls/switch-row.tsx";
import { useAnswer } from "../forms/answers.ts";

const STORAGES = { oneFile: "file", regionFiles: "regions" } as const;

/** Whether the map's grids are in its own file or in region files. */
export function FilesSection() {
  const { session, stores } = useEditor();
  const [map, revision] = [useStatus((status) => status.map), useStatus((status) => status.revision)];
  // A move takes no revision.
  const [moves, setMoves] = useState(0);
  const [isMoving, setMoving] = useState(false);
  const { answer, refusal } = useAnswer({ map, revision, moves }, async () => session.current?.storage());
  const move = async (change: Schemas["SetStorage"]) => {
    if (isMoving) return;
    setMoving(true);
    await session.current?.storage(change).catch((error) => stores.refuse(messageOf(error)));
    setMoving(false);
    setMoves(moves + 1);
  };
  return (
    <Section id="files" title="Files">
      <Segments<keyof typeof STORAGES>
        label="Grids in"
        choices={["oneFile", "regionFiles"]}
        value={answer && (answer.storage === "file" ? "oneFile" : "regionFiles")}
        onChange={(choice) => move({ storage: STORAGES[choice] })}
      />
      {answer?.storage === "file" && (
        <SwitchRow
          label="Keep"
          detail="In one file, however large"
          checked={answer.keep}
          onChange={(keep) => move({ storage: "file", keep })}
        />
      )}
      <p className="note">{isMoving ? "Moving them…" : refusal ? sentence(refusal) : answer?.text}</p>
    </Section>
  );
}
