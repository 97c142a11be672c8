import { type GroundGrid, nearestWithin, type Spot, WHOLE_CELLS } from "@spawnite/client";
import { LocateFixed } from "lucide-react";
import { type PointerEvent, useEffect, useRef } from "react";
import { overviewPicture } from "../../viewport/overview-picture.ts";
import { useEditor, useSettings, useStatus, useViewInfo } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { useIsPhone } from "../controls/is-phone.ts";
import { metresText } from "../wording.ts";

const PICTURE_PIXELS = 256;
/** Longer than the gap between a stroke's dabs. */
const QUIET_MS = 400;

/** Until the user chooses, only a map too large to hold whole has one, and only where there is room. */
export function useShowsMinimap(): boolean {
  const isLarge = useStatus(({ grid }) => grid.cells > WHOLE_CELLS);
  const isPhone = useIsPhone();
  return useSettings(({ minimap }) => minimap) ?? (isLarge && !isPhone);
}

/** The whole map with the eye on it. A press or a drag takes the view there. */
export function Minimap() {
  const { stores, session, view } = useEditor();
  const grid = useStatus((status) => status.grid);
  const store = useStatus(({ ready }) => (ready ? session.current?.live.ground : undefined));
  const canvas = useRef<HTMLCanvasElement>(null);

  useEffect(() => {
    if (!store) return;
    const draw = () => {
      const [target, { columns = 1, rows = 1, cells = 1 } = {}] = [canvas.current, store.grid];
      if (!target) return;
      target.width = Math.ceil((PICTURE_PIXELS * columns) / cells);
      target.height = Math.ceil((PICTURE_PIXELS * rows) / cells);
      const { width, height } = target;
      target
        .getContext("2d")
        ?.putImageData(new ImageData(overviewPicture(store, width, height), width), 0, 0);
    };
    const inputs = () => [
      store.sheets.at(-1),
      store.materialSheets.at(-1),
      store.forestSheets.at(-1),
      store.materials,
      store.waters,
      store.sea,
    ];
    let [seen, timer] = [inputs(), 0];
    const stop = store.on("change", ({ written }) => {
      const now = inputs();
      if (now.every((it, at) => it === seen[at]) && !written.some(({ sheet }) => now.includes(sheet))) return;
      seen = now;
      clearTimeout(timer);
      timer = window.setTimeout(draw, QUIET_MS);
    });
    draw();
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [store]);

  if (!store) return null;
  const goTo = ({ currentTarget, clientX, clientY, pointerId }: PointerEvent) => {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const box = currentTarget.getBoundingClientRect();
    const x = grid.west + (grid.width * (clientX - box.x)) / box.width;
    const z = grid.north + (grid.depth * (clientY - box.y)) / box.height;
    view()?.framing.spot(nearestWithin(grid, x, z));
  };
  const take = (event: PointerEvent) => {
    if (event.button === 0) event.currentTarget.setPointerCapture(event.pointerId);
    goTo(event);
  };
  const shares = {
    width: `${(100 * grid.width) / grid.size}%`,
    aspectRatio: `${grid.width} / ${grid.depth}`,
  };
  return (
    <section className="minimap" aria-label="Minimap">
      <div className="minimap-picture" style={shares} onPointerDown={take} onPointerMove={goTo}>
        <canvas ref={canvas} />
        <Eye grid={grid} />
      </div>
      <div className="minimap-footer">
        <span className="muted">
          {grid.width < 2000 ? `${metresText(grid.width)} m` : `${(grid.width / 1000).toFixed(1)} km`} across
        </span>
        <IconButton
          label="Go to…"
          keys="J"
          Icon={LocateFixed}
          onClick={() => stores.workspace.setState({ form: "go-to" })}
        />
      </div>
    </section>
  );
}

/** One that is off the map is shown at the nearest edge. */
function Eye({ grid }: { grid: GroundGrid }) {
  const eye = useViewInfo((viewInfo) => viewInfo.eye);
  if (!eye) return null;
  const placeOf = (spot: Spot) => {
    const [x, z] = nearestWithin(grid, ...spot);
    return {
      left: `${(100 * (x - grid.west)) / grid.width}%`,
      top: `${(100 * (z - grid.north)) / grid.depth}%`,
    };
  };
  return (
    <>
      <span className="minimap-target" style={placeOf(eye.target)} />
      <svg
        className="minimap-eye"
        viewBox="-30 -30 60 60"
        role="img"
        aria-label={`The eye is at x ${Math.round(eye.spot[0])}, z ${Math.round(eye.spot[1])}`}
        style={{ ...placeOf(eye.spot), rotate: `${eye.heading}rad` }}
      >
        <path d="M0 0 L-15 -22 A27 27 0 0 1 15 -22 Z" />
        <circle r="4" />
      </svg>
    </>
  );
}
