import type { MapEntry } from "@spawnite/client";
import { Check, ChevronDown } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useEditor, useStatus } from "./context.ts";
import logo from "./logo.svg";
import { UndoButtons } from "./undo-buttons.tsx";

export function MapHeader() {
  const { session, canvas } = useEditor();
  const map = useStatus((status) => status.map);
  const maps = useStatus((status) => status.maps);
  const backToGround = (event: Event) => {
    event.preventDefault();
    canvas.focus();
  };
  return (
    <header className="map-header">
      <img src={logo} alt="" width={22} height={22} />
      <DropdownMenu.Root modal={false} onOpenChange={(open) => open && void session.listMaps()}>
        <DropdownMenu.Trigger className="map-picker" aria-label={`Map: ${map ?? "none"}`} disabled={!map}>
          <h1>{map ?? "Spawnite"}</h1>
          <ChevronDown size={14} />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content
            className="menu"
            align="start"
            sideOffset={6}
            collisionPadding={8}
            onCloseAutoFocus={backToGround}
          >
            <DropdownMenu.RadioGroup value={map} onValueChange={(name) => session.open(name)}>
              <MapGroup title="This game" maps={maps.filter(({ builtIn }) => !builtIn)} />
              <MapGroup title="Built in" maps={maps.filter(({ builtIn }) => builtIn)} />
            </DropdownMenu.RadioGroup>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      <UndoButtons />
    </header>
  );
}

function MapGroup({ title, maps }: { title: string; maps: MapEntry[] }) {
  if (maps.length === 0) return null;
  return (
    <>
      <DropdownMenu.Label className="menu-label">{title}</DropdownMenu.Label>
      {maps.map(({ name, size, problem }) => (
        <DropdownMenu.RadioItem key={name} className="menu-item" value={name} textValue={name}>
          <DropdownMenu.ItemIndicator className="menu-check">
            <Check size={14} />
          </DropdownMenu.ItemIndicator>
          <span className="clipped">{name}</span>
          <small>{problem ? "needs attention" : `${size} m`}</small>
        </DropdownMenu.RadioItem>
      ))}
    </>
  );
}
