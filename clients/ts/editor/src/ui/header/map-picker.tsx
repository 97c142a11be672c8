import type { MapEntry } from "@spawnite/client";
import { ChevronDown, Download, Plus, Upload } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useEditor, useStatus } from "../context.ts";
import { MenuCheck, MenuLine, MenuList } from "../controls/menu-parts.tsx";
import { sizeText } from "../wording.ts";

export function MapPicker() {
  const { session, transfers } = useEditor();
  const map = useStatus((status) => status.map);
  const maps = useStatus((status) => status.maps);
  const resettable = useStatus(({ ready, deleted }) => ready && !deleted);
  return (
    <DropdownMenu.Root modal={false} onOpenChange={(open) => open && void session.listMaps()}>
      <h1>
        <DropdownMenu.Trigger className="map-picker" aria-label={`Map: ${map ?? "none"}`} disabled={!map}>
          <span className="clipped">{map ?? "Spawnite"}</span>
          <ChevronDown size={14} />
        </DropdownMenu.Trigger>
      </h1>
      <MenuList align="start">
        <DropdownMenu.RadioGroup value={map} onValueChange={(name) => session.switchTo(name)}>
          <MapGroup title="This game" maps={maps.filter(({ builtIn }) => !builtIn)} />
          <MapGroup title="Built in" maps={maps.filter(({ builtIn }) => builtIn)} />
        </DropdownMenu.RadioGroup>
        <MenuLine />
        <DropdownMenu.Item className="menu-item checkable" onSelect={() => session.openForm("create")}>
          <Plus className="menu-check" size={14} />
          New map…
        </DropdownMenu.Item>
        <DropdownMenu.Item className="menu-item checkable" onSelect={() => transfers.choose()}>
          <Upload className="menu-check" size={14} />
          Import…
        </DropdownMenu.Item>
        {resettable && (
          <DropdownMenu.Item className="menu-item checkable" onSelect={() => session.openForm("export")}>
            <Download className="menu-check" size={14} />
            Export…
          </DropdownMenu.Item>
        )}
        {resettable && (
          <DropdownMenu.Item
            className="menu-item checkable muted"
            onSelect={() => session.askToResetToBase()}
          >
            <span className="clipped">Reset {map} to base…</span>
          </DropdownMenu.Item>
        )}
      </MenuList>
    </DropdownMenu.Root>
  );
}

function MapGroup({ title, maps }: { title: string; maps: MapEntry[] }) {
  if (maps.length === 0) return null;
  return (
    <>
      <DropdownMenu.Label className="menu-label">{title}</DropdownMenu.Label>
      {maps.map(({ name, size, problem }) => (
        <DropdownMenu.RadioItem key={name} className="menu-item checkable" value={name} textValue={name}>
          <MenuCheck />
          <span className="clipped">{name}</span>
          <small>{problem ? "needs attention" : sizeText(size ?? 0)}</small>
        </DropdownMenu.RadioItem>
      ))}
    </>
  );
}
