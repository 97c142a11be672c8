import type { ScatterInstance } from "@spawnite/client";
import { Boxes, Map as MapIcon, Trash } from "lucide-react";
import { useId } from "react";
import { type Entry, entriesOf, keyOf } from "../../state/entries.ts";
import { rounded } from "../../state/numbers.ts";
import { kindOf } from "../../state/outline-rows.ts";
import { sentence } from "../../state/stores.ts";
import { Thumbnail } from "../assets/thumbnail.tsx";
import { useEditor, useStatus, useWorkspace } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { NameSelect } from "../controls/name-select.tsx";
import { TextField } from "../controls/text-field.tsx";
import { counted, gridText, titled } from "../wording.ts";
import { useSelectionActions } from "./actions.ts";
import { Card } from "./card.tsx";
import { EntryPicture, IconPicture } from "./entry-picture.tsx";
import { ManyFields } from "./many-fields.tsx";
import { PropFields } from "./prop-fields.tsx";
import { PropertiesPart } from "./properties/properties-part.tsx";
import { useSelected } from "./selected.ts";
import { ShapeFields } from "./shape-fields.tsx";
import { ViewFields } from "./view-fields.tsx";

/** The fields of what is selected, and what can be done with it. */
export function Inspector() {
  const selection = useWorkspace((workspace) => workspace.selection);
  const { entries, members } = useSelected();
  const [first] = entries;
  if (selection?.is === "instance") return <InstanceCard instance={selection.instance} />;
  if (selection?.is === "map") return <MapCard />;
  if (!first) return null;
  const owners = members.filter(({ is }) => is !== "view");
  const one = entries.length === 1 ? first : undefined;
  const name = (selection && "firstName" in selection && selection.firstName) || first.name;
  return (
    <Card
      key={`${keyOf({ is: first.is, name })} ${entries.length}`}
      picture={one ? <EntryPicture entry={one} /> : <IconPicture Icon={Boxes} />}
      title={one?.name ?? `${entries.length.toLocaleString("en")} selected`}
      detail={one ? detailOf(one) : contentsOf(members)}
    >
      <div className="feature-fields">
        {one && <NameRow entry={one} />}
        {one?.is === "prop" && <PropFields prop={one.prop} />}
        {one?.is === "view" && <ViewFields saved={one.view} />}
        {one && "shape" in one && <ShapeFields shape={one.shape} />}
        {(!one || one.is === "group") && <ManyFields />}
        {one?.is !== "group" && owners.length > 0 && <GroupRow members={owners} />}
      </div>
      {one?.is !== "group" && owners.length > 0 && (
        <PropertiesPart all={owners.map(({ properties }) => properties ?? {})} />
      )}
      <Actions />
    </Card>
  );
}

function detailOf(entry: Entry): string {
  if (entry.is === "view") return "A saved view";
  if (entry.is === "group")
    return entry.isHidden ? "Hidden, and left out of the game" : `A group of ${contentsOf(entry.members)}`;
  if (entry.is !== "prop")
    return sentence(entry.shape.layer ? `${entry.shape.text}, on ${entry.shape.layer}` : entry.shape.text);
  const { grounded, position } = entry.prop;
  return `${kindOf(entry)} · ${grounded ? `on the ground at ${rounded(position[1] ?? 0, 2)} m` : "at a fixed height"}`;
}

function contentsOf(members: readonly Entry[]): string {
  const kinds = [...new Set(members.map(({ is }) => is))];
  return kinds.map((kind) => counted(members.filter(({ is }) => is === kind).length, kind)).join(", ");
}

function NameRow({ entry }: { entry: Entry }) {
  const { selection } = useEditor();
  const id = useId();
  return (
    <div className="row">
      <label htmlFor={id}>Name</label>
      <div className="field wide">
        <TextField id={id} value={entry.name} onChange={(to) => selection.rename(entry, to)} />
      </div>
    </div>
  );
}

/** It shows once the map has a group to join. */
function GroupRow({ members }: { members: readonly Entry[] }) {
  const { selection } = useEditor();
  const all = useStatus(entriesOf);
  const groups = [...all.values()].filter(({ is }) => is === "group").map(({ name }) => name);
  const group = members[0]?.group ?? undefined;
  const isMixed = members.some((it) => (it.group ?? undefined) !== group);
  if (groups.length === 0 || isMixed) return null;
  return (
    <div className="row">
      <span>Group</span>
      <NameSelect
        label="In group"
        names={groups}
        value={group}
        none="None"
        onChange={(to) => (to === undefined ? selection.ungroup() : selection.group(to))}
      />
    </div>
  );
}

function Actions() {
  const { selection } = useEditor();
  return (
    <div className="buttons inspector-actions">
      {useSelectionActions().map(({ run, ...look }) => (
        <IconButton key={look.keys} {...look} onClick={run} />
      ))}
      <button type="button" className="button apart" onClick={() => selection.remove()}>
        <Trash size={14} />
        Delete
      </button>
    </div>
  );
}

function MapCard() {
  const [map, grid, properties] = [
    useStatus((it) => it.map),
    useStatus((it) => it.grid),
    useStatus((it) => it.properties),
  ];
  return (
    <Card picture={<IconPicture Icon={MapIcon} />} title={map ?? ""} detail={gridText(grid)}>
      <PropertiesPart all={[properties]} />
    </Card>
  );
}

function InstanceCard({ instance }: { instance: ScatterInstance }) {
  const { entities } = useEditor();
  const { kind, x, z } = instance;
  const detail = `${kind.name}, at ${rounded(x, 1)}, ${rounded(z, 1)}`;
  return (
    <Card
      picture={<Thumbnail group="scatter" name={kind.name} />}
      title={titled(`scattered ${kind.family}`)}
      detail={detail}
    >
      <p className="muted">The map’s scatter stands this here. Make it editable to move, turn or scale it.</p>
      <div className="buttons">
        <button type="button" className="button primary" onClick={() => entities.makeEditable(instance)}>
          Make editable
        </button>
        <button type="button" className="button apart" onClick={() => entities.erase(instance)}>
          <Trash size={14} />
          Remove this
        </button>
      </div>
    </Card>
  );
}
