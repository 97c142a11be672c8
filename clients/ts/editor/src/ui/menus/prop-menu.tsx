import { Copy, CopyPlus, Eye, EyeOff, Focus, SlidersHorizontal, Trash } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useEditor, useWorkspace } from "../context.ts";
import { ActionRows, MenuLine, MenuRow } from "../controls/menu-parts.tsx";
import { propActions } from "../entities/actions.ts";
import { shortcut } from "../wording.ts";

export function PropMenu({ name }: { name: string }) {
  const editor = useEditor();
  const { entities, selection, copying, view } = editor;
  const hidden = useWorkspace((workspace) => workspace.hidden.includes(name));
  const entity = { is: "prop", name } as const;
  const selecting = (then: () => unknown) => () => {
    entities.select(entity);
    void then();
  };
  return (
    <>
      <DropdownMenu.Label className="menu-header">{name}</DropdownMenu.Label>
      <MenuRow Icon={SlidersHorizontal} label="Inspect" onSelect={() => entities.select(entity)} />
      <MenuRow Icon={Focus} label="Focus camera" aside="F" onSelect={() => view()?.framing.entity(entity)} />
      <MenuRow
        Icon={hidden ? Eye : EyeOff}
        label={hidden ? "Show" : "Hide"}
        onSelect={() => entities.toggleHidden(name)}
      />
      <MenuLine />
      <MenuRow
        Icon={CopyPlus}
        label="Duplicate"
        aside={shortcut("D")}
        onSelect={selecting(() => selection.duplicate(view()?.framing.widthOf(entity)))}
      />
      <MenuRow Icon={Copy} label="Copy" aside={shortcut("C")} onSelect={selecting(() => copying.copy())} />
      <MenuRow Icon={Trash} label="Delete" aside="Del" onSelect={() => selection.remove([entity])} />
      <MenuLine />
      <ActionRows actions={propActions(editor, name)} />
    </>
  );
}
