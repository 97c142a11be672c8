import type { GizmoHandle } from "../../state/view-info.ts";
import type { Pixel } from "../../state/workspace.ts";
import { useViewInfo } from "../context.ts";

/** The gizmo and the box that is selecting. The canvas under them takes the presses. */
export function ScreenMarks() {
  const { handles, readout, box } = useViewInfo((viewInfo) => viewInfo.screenMarks);
  return (
    <>
      <svg className="screen-marks" aria-hidden="true">
        {box && (
          <path className="selecting" d={`M${box[0].x} ${box[0].y}H${box[1].x}V${box[1].y}H${box[0].x}Z`} />
        )}
        {handles.toReversed().map((handle) => (
          <Handle key={`${handle.does} ${handle.axis}`} {...handle} />
        ))}
      </svg>
      {readout && (
        <div className="label readout" style={{ translate: `${readout.x}px ${readout.y}px` }}>
          <span>{readout.text}</span>
        </div>
      )}
    </>
  );
}

function Handle({ does, axis, pixels, isActive }: GizmoHandle) {
  const [from, tip] = [pixels[0], pixels.at(-1)];
  if (!from || !tip) return null;
  const points = pixels.map(({ x, y }) => `${x},${y}`).join(" ");
  return (
    <g className="gizmo" data-does={does} data-axis={axis ?? "all"} data-active={isActive}>
      {axis && <polyline className="edge" points={points} />}
      {axis && <polyline points={points} />}
      {does !== "turn" && (
        <path
          d={tipOf(does, axis)}
          transform={`translate(${tip.x} ${tip.y}) rotate(${degreesOf(from, tip)})`}
        />
      )}
    </g>
  );
}

function tipOf(does: GizmoHandle["does"], axis: GizmoHandle["axis"]): string {
  if (does === "scale") return axis ? "M-5-5H5V5H-5Z" : "M-7-7H7V7H-7Z";
  return axis ? "M-10-6.5 7 0-10 6.5Z" : "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0";
}

const degreesOf = (from: Pixel, to: Pixel) => (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
