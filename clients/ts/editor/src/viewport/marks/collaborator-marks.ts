import { scaleOf } from "@spawnite/client";
import { colourOf } from "../../state/actor-colour.ts";
import type { MapStatus } from "../../state/status.ts";
import type { Label } from "../../state/view-info.ts";
import type { Highlight } from "../../state/workspace.ts";
import { CONFLICT } from "../../toolkit/colours.ts";
import { circle, type Mark, rectangle } from "../../toolkit/mark.ts";

export type LabelledMark = Mark & { label: Omit<Label, "x" | "y"> };

/** What shows on the ground of other people: their cursors, their new commits, and overlaps with them. */
export function collaboratorMarks(
  { peers, draft, props }: MapStatus,
  highlights: readonly Highlight[],
  cell: number,
): LabelledMark[] {
  const commits = highlights.map(({ revision, actor, bounds }): LabelledMark => {
    const label = { id: `commit ${revision}`, is: "commit", actor, text: actor } as const;
    return { ...rectangle(bounds, cell), outline: colourOf(actor), fillOpacity: 0.06, label };
  });
  const conflicts = (draft?.conflicts ?? []).flatMap(({ actor, bounds, entries }, index) => {
    const disputed = props.filter(({ name }) => entries.includes(`props.${name}`));
    const places = disputed.map(({ position: [x = 0, , z = 0], scale }) =>
      circle([x, z], Math.max(...scaleOf({ scale }))),
    );
    if (bounds) places.push(rectangle(bounds, cell / 2));
    return places.map((place, part): LabelledMark => {
      const label = {
        id: `conflict ${index} ${part}`,
        is: "conflict",
        actor,
        text: `Also changed by ${actor}`,
      } as const;
      return { ...place, outline: CONFLICT, outlinePixels: 3, label };
    });
  });
  const cursors = peers.flatMap(({ id, actor, at, tool, radius }): LabelledMark[] => {
    const label = { id: `peer ${id}`, is: "peer", actor, text: tool ? `${actor} · ${tool}` : actor } as const;
    return at ? [{ ...circle(at, radius ?? 0), outline: colourOf(actor), label }] : [];
  });
  return [...commits, ...conflicts, ...cursors];
}
