import { CopyPlus, Droplets, Mountain, MousePointer2, Play } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { KeyboardEvent, ReactNode } from "react";
import { CATEGORIES, type SpotAction } from "../../state/hand.ts";
import { rounded } from "../../state/numbers.ts";
import type { GroundPoint, Target } from "../../state/workspace.ts";
import { useBrushFields, useEditor, useHand, useHeldTool } from "../context.ts";
import { MenuLine, MenuRow, MenuSwitch } from "../controls/menu-parts.tsx";
import { useStepNames } from "../controls/step-names.ts";
import { Tip } from "../controls/tip.tsx";
import { STEPS } from "../header/steps.ts";
import { SPOT_ACTIONS } from "../map/spot-actions.ts";
import { describeSample, shortcut, titled } from "../wording.ts";
import { useSample } from "./sample.ts";
import { Submenu, type SubmenuState } from "./submenu.tsx";

/** In metres, where the cells are 1 m. */
const SIZES = [1, 5, 10, 15];

interface Props {
  target: Target & { point: GroundPoint };
  submenu: SubmenuState;
}

export function GroundMenu({ target, submenu }: Props) {
  const { session, spots, materials, stores, undo, copying } = useEditor();
  const held = useHeldTool();
  const { tool, brush, size, footprint } = held;
  const stepNames = useStepNames();
  const sample = useSample(target.point);
  const material = materials.named(
    session.current?.live.ground.cellAt(target.point.x, target.point.z)?.material.name,
  );
  const row = (action: SpotAction, aside?: string) => (
    <MenuRow {...SPOT_ACTIONS[action]} aside={aside} onSelect={() => spots.act(action, target)} />
  );
  return (
    <>
      <DropdownMenu.Label className="menu-header">{sample ? describeSample(sample) : "…"}</DropdownMenu.Label>
      <Modes />
      {tool && <ToolsAndSizes />}
      <MenuLine />
      {row("sendToAgent")}
      <MenuRow
        Icon={Play}
        label="Play from here"
        onSelect={() => stores.workspace.setState({ playingFrom: [target.point.x, target.point.z] })}
      />
      {copying.canPaste && row("paste", shortcut("V"))}
      {row("pickMaterial", material?.name)}
      {target.entity?.is === "instance" && row("remove", target.entity.instance.kind.family)}
      {STEPS.map(({ step, label, Icon, keys }) => (
        <MenuRow
          key={step}
          Icon={Icon}
          label={label}
          aside={keys}
          off={stepNames[step] ? undefined : `Nothing to ${step}`}
          onSelect={() => undo.reverse(step)}
        />
      ))}
      <Submenu label="Other" {...submenu}>
        {tool?.Menu && <tool.Menu {...held} />}
        {material && (
          <>
            <MenuSwitch
              Icon={Droplets}
              label="Wet"
              on={material.wet}
              onSelect={() => materials.refine(material, { wet: !material.wet })}
            />
            <MenuRow
              Icon={CopyPlus}
              label="Duplicate"
              aside={material.name}
              onSelect={() => materials.duplicate(material.name)}
            />
          </>
        )}
        {row("pickHeight")}
        {row("setSea")}
        {row("reset", `${brush[size]} m${footprint.where ? ", masked" : ""}`)}
        {row("copyPosition")}
      </Submenu>
    </>
  );
}

function Modes() {
  const { hand } = useEditor();
  const tool = useHand((held) => held.tool);
  const enterTerrain = (event: Event) => {
    event.preventDefault();
    hand.holdTool();
  };
  return (
    <Strip label="Mode" value={tool ? "terrain" : "select"}>
      <DropdownMenu.RadioItem value="select" onSelect={() => hand.putDown()}>
        <MousePointer2 size={15} />
        Select
      </DropdownMenu.RadioItem>
      <DropdownMenu.RadioItem value="terrain" onSelect={enterTerrain}>
        <Mountain size={15} />
        Terrain
      </DropdownMenu.RadioItem>
    </Strip>
  );
}

function ToolsAndSizes() {
  const { hand, toolbox } = useEditor();
  const { size: field } = useHeldTool();
  const { value, set, scale = 1 } = useBrushFields()[field];
  const { tool: inHand, category } = useHand((held) => held);
  return (
    <>
      <Strip label="Category" value={category}>
        {CATEGORIES.map((choice) => (
          <DropdownMenu.RadioItem
            key={choice}
            value={choice}
            onSelect={(event) => {
              event.preventDefault();
              hand.holdCategory(choice);
            }}
          >
            {titled(choice)}
          </DropdownMenu.RadioItem>
        ))}
      </Strip>
      <Strip label="Tool" value={inHand}>
        {toolbox.inCategory(category).map(({ name, Icon }) => (
          <Tip key={name} text={titled(name)} side="top">
            <DropdownMenu.RadioItem
              value={name}
              aria-label={titled(name)}
              textValue={name}
              onSelect={() => hand.holdTool(name)}
            >
              <Icon size={16} />
            </DropdownMenu.RadioItem>
          </Tip>
        ))}
      </Strip>
      <Strip label="Brush size" value={String(value)}>
        {SIZES.map((size) => rounded(size * scale)).map((size) => (
          <DropdownMenu.RadioItem key={size} value={String(size)} onSelect={() => set(size)}>
            {size} m
          </DropdownMenu.RadioItem>
        ))}
      </Strip>
    </>
  );
}

/** Choices side by side, which the left and right arrows move through too. */
function Strip({
  label,
  value,
  children,
}: {
  label: string;
  value: string | undefined;
  children: ReactNode;
}) {
  const sideways = ({ key, target }: KeyboardEvent) => {
    if (!(target instanceof Element) || (key !== "ArrowLeft" && key !== "ArrowRight")) return;
    const next = key === "ArrowLeft" ? target.previousElementSibling : target.nextElementSibling;
    if (next instanceof HTMLElement) next.focus();
  };
  return (
    <DropdownMenu.RadioGroup className="menu-strip" aria-label={label} value={value} onKeyDown={sideways}>
      {children}
    </DropdownMenu.RadioGroup>
  );
}
