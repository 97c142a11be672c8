import type { GroundGrid, Schemas } from "@spawnite/client";
import { bytesText, metresText } from "../wording.ts";

/** What a grid costs. With none, as while the grid is refused, the rows keep their places. */
export function Facts({
  grid,
  facts: last,
}: {
  grid: GroundGrid | undefined;
  facts: Schemas["Facts"] | undefined;
}) {
  const facts = grid && last;
  const span = (from: number, to: number) => `${metresText(from)} to ${metresText(to)} m`;
  const [across, down] = [(grid?.columns ?? 0) + 1, (grid?.rows ?? 0) + 1];
  const rows = {
    "West to east": grid && span(grid.west, grid.east),
    "North to south": grid && span(grid.north, grid.south),
    Samples: grid && `${across} × ${down} = ${(across * down).toLocaleString("en")}`,
    "Memory, fully edited": facts && `about ${bytesText(facts.memoryBytes)}`,
    "Files, fully edited": facts && `about ${bytesText(facts.fileBytes)}`,
  };
  return <FactList rows={Object.entries(rows)} remark="(derived)" />;
}

/** `remark` follows each name. */
export function FactList({ rows, remark }: { rows: [string, string | undefined][]; remark?: string }) {
  return (
    <dl className="facts">
      {rows.map(([name, value]) => (
        <div key={name}>
          <dt>
            {name} {remark && <small>{remark}</small>}
          </dt>
          <dd>{value ?? "–"}</dd>
        </div>
      ))}
    </dl>
  );
}
