import {
  Bot,
  Clipboard,
  Copy,
  CopyPlus,
  Eye,
  EyeOff,
  Focus,
  SlidersHorizontal,
  Trash,
  Zap,
} from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { copy } from "../../intents/clipboard.ts";
import { useEditor, useWorkspace } from "../context.ts";
import { MenuLine, MenuRow } from "../controls/menu-parts.tsx";
import { shortcut } from "../wording.ts";

export function PropMenu({ name }: { name: string }) {
  const { entities, selection, copying, spots, view, stores } = useEditor();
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
      <MenuRow
        Icon={CopyPlus}
        label="Make a copy"
        aside="by agent"
        onSelect={() => spots.askAbout(name, `Make a copy of ${name} beside it.`)}
      />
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
