import { Trash } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useEditor } from "../context.ts";
import { ActionRows, MenuLine, MenuRow } from "../controls/menu-parts.tsx";
import { useSelectionActions } from "../entities/actions.ts";
import { useSelected } from "../entities/selected.ts";

export function SelectionMenu() {
  const { selection } = useEditor();
  const { entries } = useSelected();
  return (
    <>
      <DropdownMenu.Label className="menu-header">
        {entries.length === 1 ? entries[0]?.name : `${entries.length} selected`}
      </DropdownMenu.Label>
      <ActionRows actions={useSelectionActions()} />
      <MenuLine />
      <MenuRow Icon={Trash} label="Delete" aside="Del" onSelect={() => selection.remove()} />
    </>
  );
}
