import { Bot, Clipboard, CopyPlus, Eye, EyeOff, Focus, SlidersHorizontal, Trash, Zap } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { copy } from "../../intents/clipboard.ts";
import { useEditor, useWorkspace } from "../context.ts";
import { MenuLine, MenuRow } from "../controls/menu-parts.tsx";

export function PropMenu({ name }: { name: string }) {
  const { entities, selection, spots, view, stores } = useEditor();
  const hidden = useWorkspace((workspace) => workspace.hidden.includes(name));
  const entity = { is: "prop", name } as const;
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
        aside="by agent"
        onSelect={() => spots.askAbout(name, `Make a copy of ${name} beside it.`)}
      />
      <MenuRow Icon={Trash} label="Delete" aside="Del" onSelect={() => selection.remove([entity])} />
      <MenuRow
        Icon={Zap}
        label="Add behaviour"
        aside="by agent"
        onSelect={() => spots.askAbout(name, `Add a behaviour to ${name}: `)}
      />
      <MenuRow Icon={Clipboard} label="Copy id" onSelect={() => copy(name, stores.notify)} />
      <MenuRow Icon={Bot} label="Send to agent" onSelect={() => spots.askAbout(name)} />
    </>
  );
}
