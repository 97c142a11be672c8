import { ArrowDown, ArrowUp, CopyPlus, Eraser, Merge, Trash } from "lucide-react";
import type { LayerChange, Layers } from "../../intents/layers.ts";
import type { Layer } from "../../state/status.ts";
import type { Action } from "../controls/action.ts";

/** What can be done with a layer of a stack: those that keep its work, and those that drop it. */
export function layerActions(layers: Layers, layer: Layer, stack: readonly Layer[]) {
  const { order } = layer;
  const beneath = stack[order - 1];
  const does = (change: LayerChange) => () => layers.change(layer, change);
  const locked = layer.locked ? "Unlock it first" : undefined;
  const empty = layer.points + layer.cells === 0 ? "It holds nothing" : undefined;
  const unfit = [layer, beneath].some((it) => it?.locked || !it?.visible);
  const keeping: Action[] = [{ label: "Duplicate", Icon: CopyPlus, run: does({ action: "duplicate" }) }];
  const dropping: Action[] = [
    { label: "Clear", Icon: Eraser, off: locked ?? empty, run: does({ action: "clear" }) },
  ];
  if (!beneath) return { keeping, dropping };
  keeping.push(
    {
      label: "Move up",
      Icon: ArrowUp,
      off: order === stack.length - 1 ? "It is on top" : undefined,
      run: does({ action: "move", order: order + 1 }),
    },
    {
      label: "Move down",
      Icon: ArrowDown,
      off: order === 1 ? "Nothing goes under the bottom layer" : undefined,
      run: does({ action: "move", order: order - 1 }),
    },
    {
      label: "Collapse",
      Icon: Merge,
      aside: `into ${beneath.name}`,
      off: unfit ? "Both layers must be visible and unlocked" : undefined,
      run: does({ action: "collapse" }),
    },
  );
  dropping.push({ label: "Remove", Icon: Trash, off: locked, run: does({ action: "remove" }) });
  return { keeping, dropping };
}
