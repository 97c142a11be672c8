import { Ellipsis } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { Layer } from "../../state/status.ts";
import { useEditor, useStatus } from "../context.ts";
import { ActionRows, MenuLine, MenuList } from "../controls/menu-parts.tsx";
import { layerActions } from "./layer-actions.ts";

export function LayerMenu({ layer }: { layer: Layer }) {
  const { layers } = useEditor();
  const stack = useStatus((status) => status.layers);
  const { keeping, dropping } = layerActions(layers, layer, stack);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="icon-button" aria-label={`More for ${layer.name}`}>
        <Ellipsis size={16} />
      </DropdownMenu.Trigger>
      <MenuList align="end">
        <ActionRows actions={keeping} />
        <MenuLine />
        <ActionRows actions={dropping} />
      </MenuList>
    </DropdownMenu.Root>
  );
}
