import { Keyboard, Search } from "lucide-react";
import { failuresOf } from "../../state/requirements.ts";
import { PANELS, type Panel } from "../../state/workspace.ts";
import { useEditor, useStatus, useWorkspace } from "../context.ts";
import { PANEL_LOOKS } from "../controls/panel-looks.ts";
import { Tip } from "../controls/tip.tsx";
import logo from "../logo.svg";
import { shortcut, titled } from "../wording.ts";
import { useSheetInspects } from "./phone.ts";
import { SettingsButton } from "./settings.tsx";

/** The panels' buttons: down the side, or on a phone along the bottom. */
export function Rail() {
  const { hand, entities, stores } = useEditor();
  const current = useWorkspace((workspace) => workspace.panel);
  const open = useWorkspace((workspace) => workspace.sidebarOpen);
  const workLeft = useStatus(({ otherDrafts }) =>
    otherDrafts?.some(({ abandoned, parked }) => abandoned || parked),
  );
  const failing = useStatus((status) => failuresOf(status).length);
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
        const { Icon, holds } = PANEL_LOOKS[panel];
        const isOpen = open && !inspects && panel === current;
        const flagged = panel === "history" && workLeft;
        const count = panel === "checks" ? failing : 0;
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
              aria-label={count > 0 ? `${titled(panel)}, ${count} failing` : undefined}
              aria-current={panel === current}
              aria-expanded={isOpen}
              data-flagged={flagged}
              onClick={() => press(panel)}
            >
              <Icon size={18} strokeWidth={1.75} />
              {titled(panel)}
              {count > 0 && <span className="badge">{count}</span>}
            </button>
          </Tip>
        );
      })}
      <Tip text="Find a tool, a command or a place" keys={shortcut("K")} side="right">
        <button
          type="button"
          className="rail-button search-button"
          onClick={() => stores.workspace.setState({ form: "palette" })}
        >
          <Search size={18} strokeWidth={1.75} />
          Search
        </button>
      </Tip>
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
