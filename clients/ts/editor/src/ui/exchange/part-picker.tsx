import { type PointerEvent, useState } from "react";
import { clampTo } from "../../state/numbers.ts";
import { type Part, partBetween, type Share } from "./part.ts";

/** A shorter drag is a stray click. */
const LEAST_SHARE = 0.02;

interface Props {
  /** The part of the file that the picture under it shows. */
  shown: readonly number[];
  onPick(part: Part): void;
}

/** Lies over the import's picture, and takes a rectangle that is dragged out on it. The keyboard has the Part fields. */
export function PartPicker({ shown, onPick }: Props) {
  const [drag, setDrag] = useState<{ from: Share; to: Share }>();
  const press = (event: PointerEvent) => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag({ from: shareOf(event), to: shareOf(event) });
  };
  const release = (event: PointerEvent) => {
    const to = shareOf(event);
    if (drag?.from.every((share, axis) => Math.abs(share - (to[axis] ?? 0)) > LEAST_SHARE))
      onPick(partBetween(shown, drag.from, to));
  };
  return (
    <div
      className="part-picker"
      onPointerDown={press}
      onPointerMove={(event) => drag && setDrag({ ...drag, to: shareOf(event) })}
      onPointerUp={release}
      onLostPointerCapture={() => setDrag(undefined)}
    >
      {drag && <div style={boxBetween(drag.from, drag.to)} />}
    </div>
  );
}

function shareOf({ currentTarget, clientX, clientY }: PointerEvent): Share {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const inside = (share: number) => clampTo({ min: 0, max: 1 }, share);
  return [inside((clientX - left) / width), inside((clientY - top) / height)];
}

function boxBetween([x0, y0]: Share, [x1, y1]: Share) {
  const insets = [Math.min(y0, y1), 1 - Math.max(x0, x1), 1 - Math.max(y0, y1), Math.min(x0, x1)];
  return { inset: insets.map((share) => `${share * 100}%`).join(" ") };
}
