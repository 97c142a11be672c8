import type { Schemas } from "@spawnite/client";
import { type ReactNode, useEffect, useRef } from "react";
import { rounded } from "../../state/numbers.ts";
import { shaded } from "./shading.ts";

interface Props {
  sketch: Schemas["Sketch"] | undefined;
  isStale: boolean;
  /** The caption when no sketch is on its way. */
  instead?: string;
  /** The map has more points than the sketch, which may miss its peaks. */
  isCoarse?: boolean;
  /** Lies over the land, edge to edge. */
  overlay?: ReactNode;
  children?: ReactNode;
}

export function SketchPicture({ sketch, isStale, instead = "Drawing…", isCoarse, overlay, children }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (sketch)
      canvas.current?.getContext("2d")?.putImageData(new ImageData(shaded(sketch), sketch.side), 0, 0);
  }, [sketch]);
  const [lowest, highest] = [Math.min, Math.max].map((of) =>
    rounded(sketch?.heights.reduce((a, b) => of(a, b)) ?? 0, isCoarse ? 0 : 1),
  );
  const from = isCoarse ? "From about" : "From";
  const span = lowest === highest ? `Level at ${lowest} m` : `${from} ${lowest} to ${highest} m high`;
  const { side = 1, rows = 1 } = sketch ?? {};
  const share = (cells: number) => `${(100 * cells) / Math.max(side, rows)}%`;
  return (
    <figure className="sketch" data-stale={isStale}>
      <div className="sketch-frame">
        <div className="sketch-land" style={{ width: share(side), height: share(rows) }}>
          <canvas ref={canvas} width={side} height={rows} role="img" aria-label="The land from above" />
          {overlay}
        </div>
      </div>
      <figcaption>
        {sketch ? `${span}. North is up.` : instead}
        {children}
      </figcaption>
    </figure>
  );
}
