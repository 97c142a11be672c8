import { ArrowDown, ArrowUp, CopyPlus, Ellipsis, Eraser, Merge, Trash } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { LayerChange } from "../../intents/layers.ts";
import type { Layer } from "../../state/status.ts";
import { useEditor, useStatus } from "../context.ts";
import { MenuLine, MenuList, MenuRow } from "../controls/menu-parts.tsx";

export function LayerMenu({ layer }: { layer: Layer }) {
  const { layers } = useEditor();
  const { name, order } = layer;
  const stack = useStatus((status) => status.layers);
  const beneath = stack[order - 1];
  const does = (change: LayerChange) => () => layers.change(layer, change);
  const locked = layer.locked ? "Unlock it first" : undefined;
  const empty = layer.points + layer.cells === 0 ? "It holds nothing" : undefined;
  const unfit = [layer, beneath].some((it) => it?.locked || !it?.visible);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="icon-button" aria-label={`More for ${name}`}>
        <Ellipsis size={16} />
      </DropdownMenu.Trigger>
      <MenuList align="end">
        <MenuRow Icon={CopyPlus} label="Duplicate" onSelect={does({ action: "duplicate" })} />
        {beneath && (
          <>
            <MenuRow
              Icon={ArrowUp}
              label="Move up"
              off={order === stack.length - 1 ? "It is on top" : undefined}
              onSelect={does({ action: "move", order: order + 1 })}
            />
            <MenuRow
              Icon={ArrowDown}
              label="Move down"
              off={order === 1 ? "Nothing goes under the bottom layer" : undefined}
              onSelect={does({ action: "move", order: order - 1 })}
            />
            <MenuRow
              Icon={Merge}
              label="Collapse"
              aside={`into ${beneath.name}`}
              off={unfit ? "Both layers must be visible and unlocked" : undefined}
              onSelect={does({ action: "collapse" })}
            />
          </>
        )}
        <MenuLine />
        <MenuRow Icon={Eraser} label="Clear" off={locked ?? empty} onSelect={does({ action: "clear" })} />
        {beneath && (
          <MenuRow Icon={Trash} label="Remove" off={locked} onSelect={does({ action: "remove" })} />
        )}
      </MenuList>
    </DropdownMenu.Root>
  );
}
