import { Funnel, X } from "lucide-react";
import { useEditor, useHeldTool } from "../context.ts";
import { describeConditions } from "../controls/conditions.tsx";

/** Says over the view that the tool is masked, since a forgotten mask looks like a broken brush. */
export function MaskSign() {
  const { setState } = useEditor().stores.brush;
  const { tool, footprint } = useHeldTool();
  const mask = tool && footprint.where;
  if (!mask) return null;
  return (
    <p className="notice prompt mask-sign">
      <Funnel size={14} />
      <span>Mask: {describeConditions(mask)}</span>
      <button
        type="button"
        className="icon-button"
        aria-label="Turn the mask off"
        onClick={() => setState({ masked: false })}
      >
        <X size={14} />
      </button>
    </p>
  );
}
