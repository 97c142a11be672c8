import type { Schemas, Spot } from "@spawnite/client";
import { Undo2 } from "lucide-react";
import { type PointerEvent, useState } from "react";
import { IconButton } from "../controls/icon-button.tsx";
import { NameSelect } from "../controls/name-select.tsx";
import { Segments } from "../controls/segments.tsx";
import { type Area, type Mark, type MarkKind, MOST, markOf } from "./marks.ts";
import { SketchPicture } from "./sketch-picture.tsx";

const KINDS = ["range", "valley", "plain", "sea"] as const;
const SIDES = ["north", "east", "south", "west"] as const;

interface Props {
  sketch: Schemas["Sketch"] | undefined;
  isStale: boolean;
  area: Area;
  marks: readonly Mark[];
  /** Left out for land that has no recipe to steer. */
  onChange?(marks: Mark[] | undefined): void;
}

/** A recipe's picture, on which its sketch is drawn. */
export function SketchPad({ sketch, isStale, area, marks, onChange }: Props) {
  const [kind, setKind] = useState<MarkKind>("range");
  const [drag, setDrag] = useState<Spot[]>();
  if (!onChange) return <SketchPicture {...{ sketch, isStale }} />;
  const set = (all: Mark[]) => onChange(all.length > 0 ? all.slice(-MOST) : undefined);
  const spotOf = ({ currentTarget, clientX, clientY }: PointerEvent): Spot => {
    const box = currentTarget.getBoundingClientRect();
    return [
      area.west + ((clientX - box.left) / box.width) * area.width,
      area.north + ((clientY - box.top) / box.height) * area.depth,
    ];
  };
  const press = (event: PointerEvent) => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag([spotOf(event)]);
  };
  const shown: readonly Mark[] = drag ? [...marks, { kind, along: drag }] : marks;
  const overlay = (
    <svg
      className="sketch-pad"
      aria-hidden="true"
      viewBox={`${area.west} ${area.north} ${area.width} ${area.depth}`}
      preserveAspectRatio="none"
      onPointerDown={press}
      onPointerMove={(event) => drag && setDrag([...drag, spotOf(event)])}
      onPointerUp={() => drag && set([...marks, markOf(kind, drag, area)])}
      onLostPointerCapture={() => setDrag(undefined)}
    >
      {KINDS.map((own) => (
        <path
          key={own}
          data-kind={own}
          d={shown.map((mark) => (mark.kind === own ? pathOf(mark) : "")).join("")}
        />
      ))}
    </svg>
  );
  const isASide = (mark: Mark) => mark.kind === "sea" && Boolean(mark.side);
  const setSide = (name: string | undefined) => {
    const side = SIDES.find((it) => it === name);
    set([...marks.filter((mark) => !isASide(mark)), ...(side ? [{ kind: "sea" as const, side }] : [])]);
  };
  return (
    <SketchPicture {...{ sketch, isStale, overlay }}>
      <div className="sketch-tools">
        <Segments<MarkKind> label="Draw" choices={KINDS} value={kind} onChange={setKind} />
        <div className="row">
          <span>Sea</span>
          <NameSelect
            label="Sea on the side"
            names={[...SIDES]}
            value={marks.find(isASide)?.side ?? undefined}
            none="on no side"
            onChange={setSide}
          />
          <IconButton
            label="Take back the last mark"
            Icon={Undo2}
            off={marks.length === 0}
            onClick={() => set(marks.slice(0, -1))}
          />
        </div>
      </div>
      Drag on the picture to draw a line, or a loop for an area.
    </SketchPicture>
  );
}

function pathOf({ along, polygon }: Mark) {
  const points = along ?? polygon;
  // The first is given twice, so that a single spot shows.
  return points ? `M${[points[0], ...points].join("L")}${polygon ? "Z" : ""}` : "";
}
