import { ArrowDownToLine, type LucideIcon, Mountain, Spline } from "lucide-react";
import { ToggleGroup } from "radix-ui";
import { TOOLS } from "../gestures/keys.ts";
import type { Tool } from "../state/brush.ts";
import { useBrush, useEditor } from "./context.ts";
import { Tip } from "./controls/tip.tsx";

const LOOKS: Record<Tool, { name: string; does: string; Icon: LucideIcon }> = {
  sculpt: { name: "Sculpt", does: "Raise or lower the ground", Icon: Mountain },
  smooth: { name: "Smooth", does: "Soften bumps and edges", Icon: Spline },
  flatten: { name: "Flatten", does: "Bring the ground to one level", Icon: ArrowDownToLine },
};

export function ToolRow() {
  const { brush } = useEditor();
  const inHand = useBrush(({ tool }) => tool);
  return (
    <ToggleGroup.Root
      className="tools"
      type="single"
      aria-label="Tool"
      value={inHand ?? ""}
      onValueChange={(picked) => brush.setState({ tool: TOOLS.find((tool) => tool === picked) })}
    >
      {TOOLS.map((tool, index) => {
        const { name, does, Icon } = LOOKS[tool];
        return (
          <Tip key={tool} text={does} keys={String(index + 1)}>
            <ToggleGroup.Item className="tool" value={tool}>
              <Icon size={20} strokeWidth={1.75} />
              {name}
            </ToggleGroup.Item>
          </Tip>
        );
      })}
    </ToggleGroup.Root>
  );
}
