import { Plus } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import { messageOf } from "../../session/replies.ts";
import { type ScatterFields, settingsOf } from "../../state/scatter.ts";
import { useEditor } from "../context.ts";
import { MenuList } from "../controls/menu-parts.tsx";
import { Section } from "../controls/section.tsx";
import { KindCard } from "./kind-card.tsx";
import { useKinds } from "./kinds.ts";

const FIRST_DENSITY = 0.3;

/** What grows on the map, kind by kind. */
export function ScatterSection({ saved }: { saved: ScatterFields }) {
  const { edit } = useEditor();
  const kinds = useKinds();
  const [open, setOpen] = useState<string>();
  const add = (model: string) => {
    const stem = model.split("/").at(-1) ?? model;
    let name = stem;
    for (let number = 2; kinds.some((kind) => kind.name === name); number++) name = `${stem}-${number}`;
    setOpen(name);
    const scatter = { [name]: FIRST_DENSITY, kinds: { [name]: { model, family: "tree" } } };
    void edit({ tool: "fields", set: { scatter } });
  };
  return (
    <Section id="scatter" title="Scatter" action={<ModelMenu onPick={add} />}>
      <ul className="rules" aria-label="Kinds of scatter">
        {kinds.map((kind) => (
          <KindCard
            key={kind.name}
            kind={kind}
            saved={settingsOf(saved, kind.name)}
            isOpen={kind.name === open}
            onToggle={() => setOpen(kind.name === open ? undefined : kind.name)}
          />
        ))}
      </ul>
    </Section>
  );
}

function ModelMenu({ onPick }: { onPick(model: string): void }) {
  const { files, stores } = useEditor();
  const [models, setModels] = useState<string[]>();
  const read = () =>
    files.models().then(
      (all) => setModels(all.map(({ name }) => name)),
      (error) => stores.notify(messageOf(error)),
    );
  return (
    <DropdownMenu.Root modal={false} onOpenChange={(isOpen) => isOpen && void read()}>
      <DropdownMenu.Trigger className="icon-button" aria-label="Scatter a model" title="Scatter a model">
        <Plus size={14} />
      </DropdownMenu.Trigger>
      <MenuList align="end">
        {models?.map((model) => (
          <DropdownMenu.Item key={model} className="menu-item" onSelect={() => onPick(model)}>
            <span className="clipped">{model}</span>
          </DropdownMenu.Item>
        ))}
        {models?.length === 0 && (
          <DropdownMenu.Item className="menu-item" disabled>
            Drop a model on the editor first
          </DropdownMenu.Item>
        )}
      </MenuList>
    </DropdownMenu.Root>
  );
}
