import { useCallback } from "react";
import { useEditor } from "../context.ts";
import { useIsPhone } from "../controls/is-phone.ts";
import { Inspector } from "../entities/inspector.tsx";
import { Pins } from "../requests/pins.tsx";
import { Alerts } from "./alerts.tsx";
import { FirstRunHint } from "./first-run-hint.tsx";
import { GizmoBar } from "./gizmo-bar.tsx";
import { GroundProgress } from "./ground-progress.tsx";
import { Labels } from "./labels.tsx";
import { Minimap, useShowsMinimap } from "./minimap.tsx";
import { Notices } from "./notices.tsx";
import { People } from "./people.tsx";
import { PlayBar } from "./play-bar.tsx";
import { ScreenMarks } from "./screen-marks.tsx";
import { ViewBar } from "./view-bar.tsx";

/** The canvas, and all that floats over it. */
export function View() {
  const { canvas } = useEditor();
  const isPhone = useIsPhone();
  const showsMinimap = useShowsMinimap();
  const holdCanvas = useCallback((view: HTMLElement | null) => view?.prepend(canvas), [canvas]);
  return (
    <main className="view" ref={holdCanvas}>
      <Labels />
      <ScreenMarks />
      <Pins />
      <div className="view-overlay">
        <div className="view-bars">
          <GroundProgress />
          <People />
          <GizmoBar />
          <ViewBar />
        </div>
        {showsMinimap && <Minimap />}
        <FirstRunHint />
        <Alerts />
        {!isPhone && <Inspector />}
        <Notices />
      </div>
      <PlayBar />
    </main>
  );
}
