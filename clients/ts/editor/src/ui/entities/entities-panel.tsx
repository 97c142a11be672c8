import { Plus, SearchX, Shapes, Video } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useDeferredValue, useMemo, useState } from "react";
import { entriesOf } from "../../state/entries.ts";
import { rowsOf } from "../../state/outline-rows.ts";
import { useEditor, useStatus } from "../context.ts";
import { Empty } from "../controls/empty.tsx";
import { IconButton } from "../controls/icon-button.tsx";
import { MenuList, MenuRow } from "../controls/menu-parts.tsx";
import { SearchField } from "../controls/search-field.tsx";
import { titled } from "../wording.ts";
import { Outline } from "./outline/outline.tsx";

/** All that the map names, as a tree that can be searched. */
export function EntitiesPanel() {
  const [typed, setTyped] = useState("");
  const [flipped, setFlipped] = useState<ReadonlySet<string>>(new Set());
  const search = useDeferredValue(typed);
  const map = useStatus((status) => status.map ?? "");
  const entries = useStatus(entriesOf);
  const rows = useMemo(() => rowsOf(map, entries.values(), search, flipped), [map, entries, search, flipped]);
  const flip = (key: string) =>
    setFlipped((now) => new Set(now.has(key) ? [...now].filter((it) => it !== key) : [...now, key]));
  return (
    <>
      <div className="panel-top">
        <SearchField label="Search entities" value={typed} onChange={setTyped} />
        <AddMenu />
      </div>
      {rows.length === 0 ? (
        <div className="scroller">
          <Empty Icon={SearchX} title="Nothing matches that" />
        </div>
      ) : (
        <Outline rows={rows} search={search} onFlip={flip}>
          {entries.size === 0 && (
            <Empty Icon={Shapes} title="This map has no entities yet">
              <p>Press + to add a prop, a line, a region, a path, a marker or a view.</p>
            </Empty>
          )}
        </Outline>
      )}
    </>
  );
}

function AddMenu() {
  const { hand, toolbox, views, view } = useEditor();
  const saveView = () => {
    const pose = view()?.pose;
    if (pose) void views.save(pose);
  };
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton label="Add an entity" Icon={Plus} />
      </DropdownMenu.Trigger>
      <MenuList align="end">
        <MenuRow Icon={Shapes} label="Prop" onSelect={() => hand.openPanel("assets")} />
        {toolbox.inCategory("objects").map(({ name, Icon }) => (
          <MenuRow key={name} Icon={Icon} label={titled(name)} onSelect={() => hand.holdTool(name)} />
        ))}
        <MenuRow Icon={Video} label="View" aside="from the camera" onSelect={saveView} />
      </MenuList>
    </DropdownMenu.Root>
  );
}
