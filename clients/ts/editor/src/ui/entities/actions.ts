import { Copy, CopyPlus, Eye, EyeOff, Focus, Group, type LucideIcon, Ungroup } from "lucide-react";
import { areHidden } from "../../intents/selection-edits.ts";
import { useEditor, useWorkspace } from "../context.ts";
import { shortcut } from "../wording.ts";
import { useHiddenProps, useSelected } from "./selected.ts";

interface Action {
  label: string;
  keys: string;
  Icon: LucideIcon;
  run(): void;
}

/** What can be done with the selection, but for deleting it. The Inspector and the menu both offer these. */
export function useSelectionActions(): Action[] {
  const { selection, copying, view } = useEditor();
  const entity = useWorkspace((workspace) => workspace.selection);
  const { entries, members } = useSelected();
  const isHidden = areHidden(entries, useHiddenProps());
  const has = (...kinds: string[]) => entries.some(({ is }) => kinds.includes(is));
  const shows = members.length > 0;
  const actions: (Action | false)[] = [
    shows && { label: "Focus camera", keys: "F", Icon: Focus, run: () => view()?.framing.entity(entity) },
    has("prop", "group") && {
      label: isHidden ? "Show" : "Hide",
      keys: "H",
      Icon: isHidden ? EyeOff : Eye,
      run: () => selection.toggleHidden(),
    },
    shows && {
      label: "Duplicate",
      keys: shortcut("D"),
      Icon: CopyPlus,
      run: () => selection.duplicate(view()?.framing.widthOf(entity)),
    },
    shows && { label: "Copy", keys: shortcut("C"), Icon: Copy, run: () => copying.copy() },
    entries.length > 1
      ? { label: "Group", keys: shortcut("G"), Icon: Group, run: () => selection.group() }
      : has("group") && {
          label: "Ungroup",
          keys: shortcut("G", { shift: true }),
          Icon: Ungroup,
          run: () => selection.ungroup(),
        },
  ];
  return actions.filter((action) => action !== false);
}
