import { ArrowDown, CopyPlus, Droplets, Mountain, MousePointer2, Play } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { KeyboardEvent, ReactNode } from "react";
import { resetRadius } from "../../gestures/brush-edits.ts";
import { maskOf, RADIUS, type SpotAction } from "../../state/brush.ts";
import { CATEGORIES, TOOLS_OF, traitsOf } from "../../state/tools.ts";
import type { GroundPoint, Target } from "../../state/workspace.ts";
import { useBrush, useEditor } from "../context.ts";
import { useStepNames } from "../controls/step-names.ts";
import { Tip } from "../controls/tip.tsx";
import { STEPS } from "../header/steps.ts";
import { SPOT_LOOKS, TOOL_LOOKS } from "../map/looks.ts";
import { describeSample, titled } from "../wording.ts";
import { MenuLine, MenuRow, MenuSwitch } from "./menu-parts.tsx";
import { useSample } from "./sample.ts";
import { Submenu, type SubmenuState } from "./submenu.tsx";

const SIZES = [30, 6, 3, 2].map((part) => RADIUS.max / part);

interface Props {
  target: Target & { point: GroundPoint };
  submenu: SubmenuState;
}

export function GroundMenu({ target, submenu }: Props) {
  const { session, spots, materials, stores, undo } = useEditor();
  const brush = useBrush((now) => now);
  const { tool, lower } = brush;
  const stepNames = useStepNames();
  const sample = useSample(target.point);
  const material = materials.named(
    session.current?.live.ground.cellAt(target.point.x, target.point.z)?.material.name,
  );
  const row = (action: SpotAction, aside?: string) => (
    <MenuRow {...SPOT_LOOKS[action]} aside={aside} onSelect={() => spots.act(action, target)} />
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
        {tool === "sculpt" && (
          <MenuSwitch
            Icon={ArrowDown}
            label="Lower"
            on={lower}
            onSelect={() => stores.brush.setState({ lower: !lower })}
          />
        )}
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
        {row("reset", `${resetRadius(brush)} m${maskOf(brush) ? ", masked" : ""}`)}
        {row("copyPosition")}
      </Submenu>
    </>
  );
}

function Modes() {
  const { hand } = useEditor();
  const tool = useBrush((brush) => brush.tool);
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
  const { hand, stores } = useEditor();
  const brush = useBrush((now) => now);
  const { tool: inHand, category } = brush;
  const field = traitsOf(inHand).size ?? "radius";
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
        {TOOLS_OF[category].map((tool) => {
          const { Icon } = TOOL_LOOKS[tool];
          return (
            <Tip key={tool} text={titled(tool)} side="top">
              <DropdownMenu.RadioItem
                value={tool}
                aria-label={titled(tool)}
                textValue={tool}
                onSelect={() => hand.holdTool(tool)}
              >
                <Icon size={16} />
              </DropdownMenu.RadioItem>
            </Tip>
          );
        })}
      </Strip>
      <Strip label="Brush size" value={String(brush[field])}>
        {SIZES.map((size) => (
          <DropdownMenu.RadioItem
            key={size}
            value={String(size)}
            onSelect={() => stores.brush.setState({ [field]: size })}
          >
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
