import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { CATEGORIES } from "../../state/hand.ts";
import { PANELS } from "../../state/workspace.ts";
import type { Hint } from "../../toolkit/tool.ts";
import { useEditor, useWorkspace } from "../context.ts";
import { useBackToGround } from "../controls/back-to-ground.ts";
import { STEPS } from "../header/steps.ts";
import { ALT, FLIP, shortcut, titled } from "../wording.ts";
import { HintList } from "./hint-list.tsx";

const GROUPS: Record<string, Hint[]> = {
  Tools: [
    ["Next category", "C"],
    ["Previous category", "Shift", "C"],
    ["Turn a stamp or a copy", "R"],
    ["Apply a line or a polygon", "Enter"],
    ["Remove its point", "Del"],
    ["Drop the stroke, or put down", "Esc"],
  ],
  Brush: [
    ["Smaller, larger", "[", "]"],
    ["Weaker, stronger", "-", "="],
    ["Size", "B", "Drag"],
    ["Strength", "Shift", "B", "Drag"],
    ["Flip Sculpt or Holes", FLIP],
    ["Smooth while held", "Shift"],
    ["Pick a height or a material", ALT, "Click"],
    ["Set the sea, with no tool", ALT, "Click"],
  ],
  Editing: [
    ["Find a command or a place", shortcut("K")],
    ["Save", shortcut("S")],
    ...STEPS.map(({ label, keys }): Hint => [label, keys]),
    ["Open a panel", shortcut(`1–${PANELS.length}`)],
    ["Menu", "Right click"],
  ],
  Selecting: [
    ["Add one, or take it out", "Shift", "Click"],
    ["Add all in a box", "Shift", "Drag"],
    ["Select all", shortcut("A")],
    ["Go into a group", "Double click"],
    ["Group", shortcut("G")],
    ["Ungroup", shortcut("G", { shift: true })],
    ["Hide, show", "H"],
  ],
  "The selection": [
    ["Move, turn, scale", "T"],
    ["Snap on, off", "Y"],
    ["The other, while held", FLIP],
    ["Drag a copy", ALT, "Drag"],
    ["Duplicate", shortcut("D")],
    ["Copy, cut, paste", shortcut("C"), "X", "V"],
    ["Delete", "Del"],
  ],
  Camera: [
    ["Move", "Middle drag"],
    ["Move, on a trackpad", "Space", "Drag"],
    ["Turn", "Right drag"],
    ["Turn, on a trackpad", "Space", ALT, "Drag"],
    ["Zoom", "Scroll"],
    ["Frame the selection", "F"],
  ],
  "The ground by keyboard": [
    ["Go to the ground", "G"],
    ["Move the cursor", "←", "↑", "↓", "→"],
    ["Stamp, place or select", "Enter"],
    ["Draw a line", "Hold Enter", "Arrows"],
    ["The selection’s next handle", "N"],
    ["Take a handle, or drop it", "Enter"],
    ["Pick", ALT, "Enter"],
    ["Menu", "M"],
  ],
  "The camera by keyboard": [
    ["Move", "W", "A", "S", "D"],
    ["Turn", "Q", "E"],
    ["Tilt", "PgUp", "PgDn"],
    ["Zoom in, out", "Z", "X"],
    ["Frame the whole map", "Home"],
    ["Go to a spot or a name", "J"],
  ],
};

export function KeysSheet() {
  const { stores, toolbox } = useEditor();
  const toolGroups = CATEGORIES.map((category): [string, Hint[]] => [
    `${titled(category)} tools`,
    toolbox.inCategory(category).map(({ name, key }) => [titled(name), String(key)]),
  ]);
  const open = useWorkspace(({ showsKeys }) => showsKeys);
  const backToGround = useBackToGround();
  return (
    <Dialog.Root open={open} onOpenChange={(showsKeys) => stores.workspace.setState({ showsKeys })}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" />
        <Dialog.Content
          className="dialog keys-sheet"
          aria-describedby={undefined}
          onCloseAutoFocus={backToGround}
        >
          <div className="dialog-header">
            <Dialog.Title>Keys</Dialog.Title>
            <Dialog.Close
              className="link apart"
              onClick={() => stores.settings.setState({ firstRunHint: true })}
            >
              Getting started
            </Dialog.Close>
            <Dialog.Close className="icon-button" aria-label="Close">
              <X size={16} />
            </Dialog.Close>
          </div>
          <div className="key-groups">
            {[...toolGroups, ...Object.entries(GROUPS)].map(([title, hints]) => (
              <section key={title}>
                <h3>{title}</h3>
                <HintList hints={hints} />
              </section>
            ))}
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
