import {
  Keyboard,
  LandPlot,
  ListTree,
  type LucideIcon,
  Map as MapIcon,
  RotateCcwClock,
  Shapes,
} from "lucide-react";
import { PANELS, type Panel } from "../../state/workspace.ts";
import { useEditor, useStatus, useWorkspace } from "../context.ts";
import { Tip } from "../controls/tip.tsx";
import logo from "../logo.svg";
import { shortcut, titled } from "../wording.ts";
import { useSheetInspects } from "./phone.ts";
import { SettingsButton } from "./settings.tsx";

const LOOKS: Record<Panel, { Icon: LucideIcon; holds: string }> = {
  entities: { Icon: ListTree, holds: "Props, features, regions and groups" },
  map: { Icon: MapIcon, holds: "Tools and materials" },
  assets: { Icon: Shapes, holds: "Things to place" },
  history: { Icon: RotateCcwClock, holds: "Everyone’s saved edits" },
  land: { Icon: LandPlot, holds: "The shape, the rules, the waters, import and export" },
};

/** The panels' buttons: down the side, or on a phone along the bottom. */
export function Rail() {
  const { hand, entities, stores } = useEditor();
  const current = useWorkspace((workspace) => workspace.panel);
  const open = useWorkspace((workspace) => workspace.sidebarOpen);
  const workLeft = useStatus(({ otherDrafts }) =>
    otherDrafts?.some(({ abandoned, parked }) => abandoned || parked),
  );
  const inspects = useSheetInspects();
  const press = (panel: Panel) => {
    if (!inspects) return hand.togglePanel(panel);
    entities.select(undefined);
    hand.openPanel(panel);
  };
  return (
    <nav className="rail" aria-label="Panels">
      <img className="logo" src={logo} alt="Spawnite" width={26} height={26} />
      {PANELS.map((panel, index) => {
        const { Icon, holds } = LOOKS[panel];
        const isOpen = open && !inspects && panel === current;
        const flagged = panel === "history" && workLeft;
        const tip = flagged ? "Unsaved work was left on this map" : holds;
        return (
          <Tip
            key={panel}
            text={isOpen ? "Fold the sidebar" : tip}
            keys={isOpen ? undefined : shortcut(String(index + 1))}
            side="right"
          >
            <button
              type="button"
              className="rail-button"
              aria-current={panel === current}
              aria-expanded={isOpen}
              data-flagged={flagged}
              onClick={() => press(panel)}
            >
              <Icon size={18} strokeWidth={1.75} />
              {titled(panel)}
            </button>
          </Tip>
        );
      })}
      <Tip text="Every key" keys="?" side="right">
        <button
          type="button"
          className="rail-button keys-button"
          onClick={() => stores.workspace.setState({ showsKeys: true })}
        >
          <Keyboard size={18} strokeWidth={1.75} />
          Keys
        </button>
      </Tip>
      <SettingsButton />
    </nav>
  );
}
