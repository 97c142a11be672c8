import { QUALITIES } from "@spawnite/ground";
import {
  Layers,
  Lightbulb,
  ListChecks,
  MapIcon,
  Paintbrush,
  PanelLeft,
  Play,
  Plus,
  RotateCcw,
  Settings2,
  SquareDashedMousePointer,
} from "lucide-react";
import type { Editor } from "../../editor.ts";
import { CATEGORIES, type SpotAction } from "../../state/hand.ts";
import { itemsOf } from "../../state/selection.ts";
import { isUnsaved } from "../../state/status.ts";
import { PANELS } from "../../state/workspace.ts";
import { addingActions, showRequirement } from "../checks/actions.ts";
import type { Action } from "../controls/action.ts";
import { PANEL_LOOKS } from "../controls/panel-looks.ts";
import type { Result } from "../controls/search-dialog.tsx";
import { propActions } from "../entities/actions.ts";
import { mapActions } from "../land/map-actions.ts";
import { layerActions } from "../layers/layer-actions.ts";
import { SPOT_ACTIONS } from "../map/spot-actions.ts";
import { OVERLAYS, saveViewAction } from "../view/view-bar.tsx";
import { keyText, titled } from "../wording.ts";
import { KEY_COMMANDS } from "./key-commands.ts";
import type { Searchable } from "./ranking.ts";

type Listed = Action & Searchable;

/** What only React's hooks know. */
export interface Shown {
  selectionActions: readonly Action[];
  showsMinimap: boolean;
  isPhone: boolean;
}

/** All that can be done now, from the same definitions as the buttons, the menus and the keys. */
export function paletteCommands(editor: Editor, shown: Shown): (Result & Searchable)[] {
  const { ready, deleted } = editor.stores.status.getState();
  const { create, import: importing, ...ofOpenMap } = mapActions(editor);
  const isOpen = ready && !deleted;
  const all = [
    ...ofKind("Selection", ofSelection(editor, shown)),
    ...tools(editor),
    ...ofKind("Panel", panels(editor, shown)),
    ...ofKind("Edit", [...byKey(editor, "Edit"), ...editing(editor)]),
    ...ofKind("Map", [create, importing, ...(isOpen ? Object.values(ofOpenMap) : [])]),
    ...ofKind("Open map", maps(editor)),
    ...ofKind("View", [...byKey(editor, "View"), ...viewing(editor, shown)]),
    ...ofKind("Brush", byKey(editor, "Brush")),
    ...ofKind("At a spot", atSpot(editor)),
    ...ofKind("Material", materials(editor)),
    ...ofKind("Layer", layers(editor)),
    ...ofKind("Add a requirement", isOpen ? addingActions(editor) : []),
    ...ofKind("Requirement", requirements(editor)),
    ...ofKind("Setting", settings(editor)),
    ...ofKind("Help", [...byKey(editor, "Help"), gettingStarted(editor)]),
  ];
  return all.filter(({ off }) => !off).map((command, at) => ({ ...command, id: String(at) }));
}

function ofKind(kind: string, actions: readonly Listed[]): Listed[] {
  return actions.map((action) => ({ ...action, aside: action.aside ? `${kind} · ${action.aside}` : kind }));
}

function byKey({ view }: Editor, wanted: string): Listed[] {
  return KEY_COMMANDS.filter(({ kind }) => kind === wanted).map(({ label, Icon, command }) => ({
    label,
    Icon,
    keys: keyText(command),
    run: () => view()?.run(command),
  }));
}

function ofSelection(editor: Editor, { selectionActions }: Shown): Listed[] {
  const { selection } = editor.stores.workspace.getState();
  if (selection?.is !== "instance" && itemsOf(selection).length === 0) return [];
  const ofProp = selection?.is === "prop" ? propActions(editor, selection.name) : [];
  return [...selectionActions, ...byKey(editor, "Selection"), ...ofProp];
}

/** A digit picks a tool up within its category, so that is named beside it. */
function tools({ toolbox, hand }: Editor): Listed[] {
  return CATEGORIES.flatMap((category) => toolbox.inCategory(category)).map(
    ({ name, category, key, Icon, description }) => ({
      label: titled(name),
      Icon,
      aside: `${titled(category)} tool`,
      about: description,
      keys: String(key),
      run: () => hand.holdTool(name),
    }),
  );
}

function panels({ hand, entities, stores }: Editor, { isPhone }: Shown): Listed[] {
  const { sidebarOpen } = stores.workspace.getState();
  return [
    ...PANELS.map((panel) => ({
      label: titled(panel),
      Icon: PANEL_LOOKS[panel].Icon,
      about: PANEL_LOOKS[panel].holds,
      keys: keyText({ do: "openPanel", panel }),
      run: () => {
        // A phone's sheet shows the selection in place of any panel.
        if (isPhone) entities.select(undefined);
        hand.openPanel(panel);
      },
    })),
    {
      label: sidebarOpen ? "Fold the sidebar" : "Unfold the sidebar",
      Icon: PanelLeft,
      run: () => stores.workspace.setState({ sidebarOpen: !sidebarOpen }),
    },
  ];
}

function editing({ session, stores }: Editor): Listed[] {
  const { selectsMany } = stores.workspace.getState();
  return [
    {
      label: "Reset: drop the unsaved edits",
      Icon: RotateCcw,
      off: isUnsaved(stores.status.getState()) ? undefined : "Nothing is unsaved",
      run: () => session.current?.drafting.drop("reset"),
    },
    {
      label: "Select many",
      Icon: SquareDashedMousePointer,
      aside: onOrOff(selectsMany),
      run: () => stores.workspace.setState({ selectsMany: !selectsMany }),
    },
  ];
}

function maps({ session, stores }: Editor): Listed[] {
  const { maps, map, deleted } = stores.status.getState();
  return maps
    .filter(({ name }) => name !== map || deleted)
    .map(({ name, builtIn }) => ({
      label: name,
      Icon: MapIcon,
      aside: builtIn ? "built in" : undefined,
      about: "switch",
      run: () => session.switchTo(name),
    }));
}

function viewing(editor: Editor, { showsMinimap, isPhone }: Shown): Listed[] {
  const { settings, viewInfo, workspace } = editor.stores;
  return [
    saveViewAction(editor),
    ...OVERLAYS.map(({ name, ...look }) => ({ ...look, about: "overlay", ...flag(editor, name) })),
    {
      label: "Minimap",
      Icon: MapIcon,
      aside: onOrOff(showsMinimap),
      run: () => settings.setState({ minimap: !showsMinimap }),
    },
    {
      label: "Play from here",
      Icon: Play,
      about: "walk",
      off: isPhone ? "It needs a keyboard" : undefined,
      run: () => workspace.setState({ playingFrom: viewInfo.getState().eye?.target }),
    },
  ];
}

/** Each waits for a press on the ground. */
function atSpot({ hand }: Editor): Listed[] {
  return (Object.keys(SPOT_ACTIONS) as SpotAction[]).map((action) => ({
    ...SPOT_ACTIONS[action],
    run: () => hand.setTapAction(action),
  }));
}

function materials({ hand, stores }: Editor): Listed[] {
  return stores.status.getState().materials.map(({ name }) => ({
    label: `Paint ${name}`,
    Icon: Paintbrush,
    run: () => hand.holdMaterial(name),
  }));
}

function layers({ layers: intents, stores }: Editor): Listed[] {
  const stack = stores.status.getState().layers;
  const active = stack.find(({ id }) => id === stores.workspace.getState().activeLayer);
  if (!active) return [];
  const { keeping, dropping } = layerActions(intents, active, stack);
  return [
    { label: "Add a layer", Icon: Plus, run: () => intents.add() },
    ...stack
      .filter((layer) => layer !== active)
      .map((layer) => ({ label: `Write ${layer.name}`, Icon: Layers, run: () => intents.pick(layer) })),
    ...[...keeping, ...dropping].map((action) => ({
      ...action,
      label: `${action.label}: layer ${active.name}`,
    })),
  ];
}

function requirements(editor: Editor): Listed[] {
  const { requirements, verdicts } = editor.stores.status.getState();
  return [...requirements.keys()].map((name) => ({
    label: name,
    Icon: ListChecks,
    aside: verdicts.get(name)?.holds === false ? "fails" : undefined,
    run: () => showRequirement(editor, name),
  }));
}

function settings(editor: Editor): Listed[] {
  const { graphics } = editor;
  const all = [
    { label: "Live: save each edit as it is made", ...flag(editor, "live") },
    { label: "Reduced motion", ...flag(editor, "reducedMotion") },
    { label: "Pause effects", about: "wind waves ripples", ...flag(editor, "paused") },
    ...QUALITIES.map((quality) => ({
      label: `${titled(quality)} quality`,
      aside: quality === graphics.quality ? "in use" : undefined,
      run: () => graphics.chooseQuality(quality),
    })),
  ];
  return all.map((setting) => ({ ...setting, Icon: Settings2 }));
}

function gettingStarted({ stores }: Editor): Listed {
  const run = () => stores.settings.setState({ firstRunHint: true });
  return { label: "Getting started", Icon: Lightbulb, about: "first run hint tips", run };
}

type Flag = (typeof OVERLAYS)[number]["name"] | "live" | "reducedMotion" | "paused";

function flag({ stores: { settings } }: Editor, name: Flag) {
  const isOn = settings.getState()[name];
  return { aside: onOrOff(isOn), run: () => settings.setState({ [name]: !isOn }) };
}

const onOrOff = (isOn: boolean) => (isOn ? "on" : "off");
