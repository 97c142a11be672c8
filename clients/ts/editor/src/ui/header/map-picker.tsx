import type { MapEntry } from "@spawnite/client";
import { ChevronDown } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useEditor, useStatus } from "../context.ts";
import { MenuCheck, MenuLine, MenuList } from "../controls/menu-parts.tsx";
import { mapActions } from "../land/map-actions.ts";
import { sizeText } from "../wording.ts";

export function MapPicker() {
  const editor = useEditor();
  const { session } = editor;
  const actions = mapActions(editor);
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
        {[actions.create, actions.import, ...(resettable ? [actions.export] : [])].map(
          ({ label, Icon, run }) => (
            <DropdownMenu.Item key={label} className="menu-item checkable" onSelect={run}>
              <Icon className="menu-check" size={14} />
              {label}
            </DropdownMenu.Item>
          ),
        )}
        {resettable && (
          <DropdownMenu.Item className="menu-item checkable muted" onSelect={actions.resetToBase.run}>
            <span className="clipped">{actions.resetToBase.label}</span>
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
