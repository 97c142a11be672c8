import { ChevronDown, Magnet, Move, RotateCcw, Scaling, SquareDashedMousePointer } from "lucide-react";
import { Popover } from "radix-ui";
import { SNAP_DEGREES, SNAP_METRES } from "../../state/settings.ts";
import { GIZMOS } from "../../state/workspace.ts";
import { useEditor, useHand, useSettings, useWorkspace } from "../context.ts";
import { useBackToGround } from "../controls/back-to-ground.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { NumberField } from "../controls/number-field.tsx";
import { titled } from "../wording.ts";

const ICONS = { move: Move, turn: RotateCcw, scale: Scaling };

/** How an empty hand selects and drags, and the snapping that the tools which lay things out share with it. */
export function GizmoBar() {
  const { stores, toolbox } = useEditor();
  const { tool, card } = useHand((hand) => hand);
  const gizmo = useWorkspace((workspace) => workspace.gizmo);
  const selectsMany = useWorkspace((workspace) => workspace.selectsMany);
  const held = toolbox.named(tool);
  if (held && !held.course && held.category !== "objects") return null;
  return (
    <div className="view-bar gizmo-bar">
      {!tool && !card && (
        <>
          {GIZMOS.map((choice) => (
            <IconButton
              key={choice}
              label={`${titled(choice)} the selection`}
              tip={titled(choice)}
              keys="T"
              Icon={ICONS[choice]}
              aria-pressed={gizmo === choice}
              onClick={() => stores.workspace.setState({ gizmo: choice })}
            />
          ))}
          <hr aria-orientation="vertical" />
          <IconButton
            label="Select many"
            tip="Select many, by clicks or a box"
            keys="Shift"
            Icon={SquareDashedMousePointer}
            aria-pressed={selectsMany}
            onClick={() => stores.workspace.setState({ selectsMany: !selectsMany })}
          />
        </>
      )}
      <Snapping />
    </div>
  );
}

function Snapping() {
  const { settings } = useEditor().stores;
  const { snap, snapMetres, snapDegrees } = useSettings((now) => now);
  const backToGround = useBackToGround();
  return (
    <>
      <IconButton
        label="Snap"
        tip={`Snap to ${snapMetres} m and ${snapDegrees}°`}
        keys="Y"
        Icon={Magnet}
        aria-pressed={snap}
        onClick={() => settings.setState({ snap: !snap })}
      />
      <Popover.Root>
        <Popover.Trigger asChild>
          <IconButton label="Snapping steps" className="icon-button narrow" Icon={ChevronDown} />
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            className="popover"
            aria-label="Snapping"
            align="end"
            sideOffset={8}
            collisionPadding={8}
            onCloseAutoFocus={backToGround}
          >
            <NumberField
              label="Grid"
              unit="m"
              range={SNAP_METRES}
              value={snapMetres}
              onChange={(to) => settings.setState({ snapMetres: to, snap: true })}
            />
            <NumberField
              label="Angle"
              unit="°"
              range={SNAP_DEGREES}
              value={snapDegrees}
              onChange={(to) => settings.setState({ snapDegrees: to, snap: true })}
            />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    </>
  );
}
