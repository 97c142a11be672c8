import { Funnel } from "lucide-react";
import { Switch } from "radix-ui";
import type { Mask } from "../../state/brush.ts";
import { useEditor, useHeldTool } from "../context.ts";
import { Conditions } from "../controls/conditions.tsx";

/** Keeps the tool to the ground that meets some conditions. They show only while it is on. */
export function MaskSection() {
  const { setState } = useEditor().stores.brush;
  const { tool, brush } = useHeldTool();
  const { masked, where } = brush;
  const set = (to: Mask) => setState({ where: to });
  if (tool && !tool.brush.mask) return null;
  return (
    <section className="section mask">
      <div className="row">
        <h2>
          <Funnel size={12} />
          Mask
        </h2>
        <span className="row-middle muted">
          {masked ? "Only where the ground is" : "Off: works on any ground"}
        </span>
        <Switch.Root
          className="switch"
          aria-label="Mask"
          checked={masked}
          onCheckedChange={(on) => setState({ masked: on })}
        >
          <Switch.Thumb className="switch-thumb" />
        </Switch.Root>
      </div>
      {masked && <Conditions value={where} onChange={set} onDrag={set} withMaterial />}
    </section>
  );
}
