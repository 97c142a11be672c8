import type { FittedFeature, StandingProp } from "@spawnite/client";
import { Eye, EyeOff, SearchX, Shapes } from "lucide-react";
import { ToggleGroup } from "radix-ui";
import { type MouseEvent, type ReactNode, useState } from "react";
import { useEditor, useStatus, useWorkspace } from "../context.ts";
import { Empty } from "../controls/empty.tsx";
import { matches, SearchField } from "../controls/search-field.tsx";
import { FeatureIcon } from "./feature-icon.tsx";
import { PropThumbnail } from "./prop-thumbnail.tsx";

/** More rows than anyone scrolls through would only slow the page. */
const MOST_ROWS = 300;

export function EntitiesPanel() {
  const { hand } = useEditor();
  const [search, setSearch] = useState("");
  const props = useStatus((status) => status.props);
  const features = useStatus((status) => status.features);
  const foundProps = props.filter(({ name, model, kind }) => matches(search, name, model, kind));
  const foundFeatures = features.filter(({ name, tool }) => matches(search, name, tool));
  if (props.length + features.length === 0) {
    return (
      <div className="scroller">
        <Empty Icon={Shapes} title="This map has no props or features yet">
          <p>Place a prop from Assets, or make a road, a river, a pad or a stamp with the Shape tools.</p>
          <button type="button" className="button" onClick={() => hand.openPanel("assets")}>
            Open Assets
          </button>
        </Empty>
      </div>
    );
  }
  return (
    <>
      <div className="panel-top">
        <SearchField label="Search entities" value={search} onChange={setSearch} />
      </div>
      <div className="scroller">
        {foundProps.length + foundFeatures.length === 0 && (
          <Empty Icon={SearchX} title="Nothing has that name" />
        )}
        <List
          label="Features"
          of="feature"
          found={foundFeatures}
          row={(it) => <FeatureRow key={it.name} feature={it} />}
        />
        <List label="Props" of="prop" found={foundProps} row={(it) => <PropRow key={it.name} prop={it} />} />
      </div>
    </>
  );
}

interface ListProps<Item> {
  label: string;
  of: "prop" | "feature";
  found: Item[];
  row(item: Item): ReactNode;
}

function List<Item>({ label, of, found, row }: ListProps<Item>) {
  const selected = useWorkspace(({ selection }) => (selection?.is === of ? selection.name : ""));
  if (found.length === 0) return null;
  return (
    <>
      <ToggleGroup.Root
        className="list"
        type="single"
        orientation="vertical"
        aria-label={label}
        value={selected}
      >
        {found.slice(0, MOST_ROWS).map(row)}
      </ToggleGroup.Root>
      {found.length > MOST_ROWS && (
        <p className="list-end muted">Search to find the other {found.length - MOST_ROWS}.</p>
      )}
    </>
  );
}

function FeatureRow({ feature }: { feature: FittedFeature }) {
  const { features, view } = useEditor();
  const { name, tool, hidden } = feature;
  return (
    <div className="prop-row" data-hidden={hidden}>
      <ToggleGroup.Item
        value={name}
        onClick={() => features.select(name)}
        onDoubleClick={() => view()?.framing.entity({ is: "feature", name })}
      >
        <FeatureIcon feature={feature} />
        <span className="clipped">{name}</span>
        <small className="clipped muted">{hidden ? `${tool}, hidden` : tool}</small>
      </ToggleGroup.Item>
    </div>
  );
}

function PropRow({ prop }: { prop: StandingProp }) {
  const { entities, view, stores, canvas } = useEditor();
  const { name, model, kind } = prop;
  const hidden = useWorkspace((workspace) => workspace.hidden.includes(name));
  const entity = { is: "prop", name } as const;
  const openMenu = (event: MouseEvent) => {
    event.preventDefault();
    const { left, top } = canvas.getBoundingClientRect();
    stores.workspace.setState({
      menu: { ...entity, pixel: { x: event.clientX - left, y: event.clientY - top } },
    });
  };
  return (
    <div className="prop-row" data-hidden={hidden}>
      <ToggleGroup.Item
        value={name}
        onClick={() => entities.select(entity)}
        onDoubleClick={() => view()?.framing.entity(entity)}
        onContextMenu={openMenu}
      >
        <PropThumbnail prop={prop} />
        <span className="clipped">{name}</span>
        <small className="clipped muted">{model ?? kind}</small>
      </ToggleGroup.Item>
      {/* Out of the tab order: the Inspector and the menu have it too. */}
      <button
        type="button"
        className="icon-button"
        tabIndex={-1}
        aria-label={`${hidden ? "Show" : "Hide"} ${name}`}
        onClick={() => entities.toggleHidden(name)}
      >
        {hidden ? <EyeOff size={14} /> : <Eye size={14} />}
      </button>
    </div>
  );
}
