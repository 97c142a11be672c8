import {
  LandPlot,
  ListChecks,
  ListTree,
  type LucideIcon,
  Map as MapIcon,
  RotateCcwClock,
  Shapes,
} from "lucide-react";
import type { Panel } from "../../state/workspace.ts";

export const PANEL_LOOKS: Record<Panel, { Icon: LucideIcon; holds: string }> = {
  entities: { Icon: ListTree, holds: "Props, features, regions and groups" },
  map: { Icon: MapIcon, holds: "Tools and materials" },
  assets: { Icon: Shapes, holds: "Things to place" },
  history: { Icon: RotateCcwClock, holds: "Everyone’s saved edits" },
  land: { Icon: LandPlot, holds: "The shape, the rules, the waters, import and export" },
  checks: { Icon: ListChecks, holds: "The map’s requirements, and which of them fail" },
};
