import { Bot, Clipboard, Copy, CopyPlus, Eye, EyeOff, Focus, Group, Ungroup, Zap } from "lucide-react";
import type { Editor } from "../../editor.ts";
import { copy } from "../../intents/clipboard.ts";
import { areHidden } from "../../intents/selection-edits.ts";
import { useEditor, useWorkspace } from "../context.ts";
import type { Action } from "../controls/action.ts";
import { shortcut } from "../wording.ts";
import { useHiddenProps, useSelected } from "./selected.ts";

type SelectionAction = Omit<Action, "aside" | "off">;

/** What can be done with the selection, but for deleting it. The Inspector and the menu both offer these. */
export function useSelectionActions(): SelectionAction[] {
  const { selection, copying, view } = useEditor();
  const entity = useWorkspace((workspace) => workspace.selection);
  const { entries, members } = useSelected();
  const isHidden = areHidden(entries, useHiddenProps());
  const has = (...kinds: string[]) => entries.some(({ is }) => kinds.includes(is));
  const shows = members.length > 0;
  const actions: (SelectionAction | false)[] = [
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

/** What only one prop offers. */
export function propActions({ spots, stores }: Editor, name: string): Action[] {
  const asking = (words?: string) => () => spots.askAbout(name, words);
  return [
    {
      label: "Make a copy",
      Icon: CopyPlus,
      aside: "by agent",
      run: asking(`Make a copy of ${name} beside it.`),
    },
    { label: "Add behaviour", Icon: Zap, aside: "by agent", run: asking(`Add a behaviour to ${name}: `) },
    { label: "Copy id", Icon: Clipboard, run: () => copy(name, stores.notify) },
    { label: "Send to agent", Icon: Bot, run: asking() },
  ];
}
