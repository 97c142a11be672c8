import {
  ArrowDownFromLine,
  ArrowUpFromLine,
  Ban,
  ChevronsLeft,
  ChevronsRight,
  ClipboardPaste,
  Crosshair,
  Keyboard,
  LocateFixed,
  type LucideIcon,
  Magnet,
  Menu,
  Minus,
  Move,
  Plus,
  Redo2,
  RotateCcw,
  RotateCw,
  Save,
  Scan,
  Scissors,
  SquareDashedMousePointer,
  Trash,
  Undo2,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import type { Command } from "../../gestures/keys.ts";

type Look = [label: string, Icon: LucideIcon];
/** For a command that goes two ways, the look of each: up and then down. */
type Looks = { kind: string; looks: Look[] } | null;

const of = (kind: string, ...looks: Look[]): Looks => ({ kind, looks });

/** A new command does not compile until it is named here, or left out with null. */
const LOOKS: Record<Command["do"], Looks> = {
  save: of("Edit", ["Save", Save]),
  undo: of("Edit", ["Undo", Undo2]),
  redo: of("Edit", ["Redo", Redo2]),
  paste: of("Edit", ["Paste", ClipboardPaste]),
  selectAll: of("Edit", ["Select all", SquareDashedMousePointer]),
  escape: of("Edit", ["Put down, or deselect", Ban]),
  snap: of("Edit", ["Snap on or off", Magnet]),
  cut: of("Selection", ["Cut", Scissors]),
  delete: of("Selection", ["Delete", Trash]),
  changeGizmo: of("Selection", ["Next gizmo: move, turn, scale", Move], ["Previous gizmo", Move]),
  visitHandle: of("Selection", ["Next handle", ChevronsRight], ["Previous handle", ChevronsLeft]),
  changeCategory: of("Brush", ["Next category", ChevronsRight], ["Previous category", ChevronsLeft]),
  resize: of("Brush", ["Larger brush", Plus], ["Smaller brush", Minus]),
  strengthen: of("Brush", ["Stronger brush", Plus], ["Weaker brush", Minus]),
  turnPatch: of("Brush", ["Turn the stamp or copy", RotateCw], ["Turn the stamp or copy back", RotateCcw]),
  frameMap: of("View", ["Frame the whole map", Scan]),
  goTo: of("View", ["Go to…", LocateFixed]),
  zoom: of("View", ["Zoom in", ZoomIn], ["Zoom out", ZoomOut]),
  turn: of("View", ["Turn right", RotateCw], ["Turn left", RotateCcw]),
  tilt: of("View", ["Look from higher up", ArrowUpFromLine], ["Look from lower down", ArrowDownFromLine]),
  focusGround: of("View", ["Go to the ground by keyboard", Crosshair]),
  menu: of("View", ["Open the menu at the cursor", Menu]),
  showKeys: of("Help", ["Keys", Keyboard]),
  // The tools, the panels and the selection's menu list these.
  holdTool: null,
  openPanel: null,
  frame: null,
  hide: null,
  duplicate: null,
  copy: null,
  group: null,
  ungroup: null,
  // These are of use only as keys.
  palette: null,
  holdKey: null,
  press: null,
  step: null,
  pan: null,
};

/** The keys' commands that the palette lists. */
export const KEY_COMMANDS = Object.entries(LOOKS).flatMap(
  ([name, named]) =>
    named?.looks.map(([label, Icon], at) => {
      const way = named.looks.length > 1 && { by: at === 0 ? 1 : -1 };
      return { kind: named.kind, label, Icon, command: { do: name, ...way } as Command };
    }) ?? [],
);
