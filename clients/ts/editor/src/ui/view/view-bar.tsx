import {
  Grid3x3,
  LocateFixed,
  MapIcon,
  Pentagon,
  Plus,
  Radar,
  Scan,
  TriangleRight,
  Video,
} from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { Editor } from "../../editor.ts";
import { useEditor, useSettings, useStatus } from "../context.ts";
import type { Action } from "../controls/action.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { ActionRows, MenuLine, MenuList, MenuRow, MenuSwitch } from "../controls/menu-parts.tsx";
import { useShowsMinimap } from "./minimap.tsx";

export const OVERLAYS = [
  { name: "contours", label: "Contours", Icon: Radar },
  { name: "slope", label: "Slope", Icon: TriangleRight },
  { name: "grid", label: "Grid", Icon: Grid3x3 },
  { name: "outlines", label: "Regions, paths, routes and views", Icon: Pentagon },
] as const;

export function saveViewAction({ view, views }: Editor): Action {
  const run = () => {
    const pose = view()?.pose;
    if (pose) void views.save(pose);
  };
  return { label: "Save this view", Icon: Plus, run };
}

/** The overlays and the camera's places. */
export function ViewBar() {
  const editor = useEditor();
  const { stores, view } = editor;
  const settings = useSettings((now) => now);
  const views = useStatus((status) => status.views);
  const showsMinimap = useShowsMinimap();
  return (
    <div className="view-bar">
      {OVERLAYS.map(({ name, ...look }) => (
        <IconButton
          key={name}
          {...look}
          aria-pressed={settings[name]}
          onClick={() => stores.settings.setState({ [name]: !settings[name] })}
        />
      ))}
      <hr aria-orientation="vertical" />
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger asChild>
          <IconButton label="Saved views" Icon={Video} />
        </DropdownMenu.Trigger>
        <MenuList align="end">
          <DropdownMenu.Label className="menu-label">Saved views</DropdownMenu.Label>
          {views.map((saved) => (
            <MenuRow
              key={saved.name}
              Icon={Video}
              label={saved.name}
              onSelect={() => view()?.framing.view(saved)}
            />
          ))}
          <ActionRows actions={[saveViewAction(editor)]} />
          <MenuLine />
          <MenuRow
            Icon={LocateFixed}
            label="Go to…"
            aside="J"
            onSelect={() => stores.workspace.setState({ form: "go-to" })}
          />
          <MenuSwitch
            Icon={MapIcon}
            label="Minimap"
            on={showsMinimap}
            onSelect={() => stores.settings.setState({ minimap: !showsMinimap })}
          />
        </MenuList>
      </DropdownMenu.Root>
      <IconButton label="Frame the whole map" keys="Home" Icon={Scan} onClick={() => view()?.framing.map()} />
    </div>
  );
}
