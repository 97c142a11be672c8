import type { ComponentType } from "react";
import type { Panel } from "../../state/workspace.ts";
import { AssetsPanel } from "../assets/assets-panel.tsx";
import { ChecksPanel } from "../checks/checks-panel.tsx";
import { useStatus, useWorkspace } from "../context.ts";
import { EntitiesPanel } from "../entities/entities-panel.tsx";
import { Inspector } from "../entities/inspector.tsx";
import { HistoryPanel } from "../history/history-panel.tsx";
import { LandPanel } from "../land/land-panel.tsx";
import { LayersDock } from "../layers/layers-dock.tsx";
import { MapPanel } from "../map/map-panel.tsx";
import { titled } from "../wording.ts";
import { LiveSwitch } from "./live-switch.tsx";
import { useSheetInspects } from "./phone.ts";
import { SheetHandle } from "./sheet-handle.tsx";

const CONTENTS: Record<Panel, ComponentType> = {
  entities: EntitiesPanel,
  map: MapPanel,
  assets: AssetsPanel,
  history: HistoryPanel,
  land: LandPanel,
  checks: ChecksPanel,
};

/** The open panel. On a phone it is a sheet, with a handle that folds it. */
export function Sidebar() {
  const panel = useWorkspace((workspace) => workspace.panel);
  const inspects = useSheetInspects();
  const map = useStatus((status) => status.map);
  const Contents = CONTENTS[panel];
  return (
    <aside className="sidebar" aria-label={titled(panel)}>
      <SheetHandle />
      {inspects ? <Inspector /> : <Contents key={map} />}
      {!inspects && panel === "map" && <LayersDock />}
      <div className="sidebar-footer">
        <LiveSwitch />
      </div>
    </aside>
  );
}
