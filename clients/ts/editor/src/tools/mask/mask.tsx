import { Brush } from "lucide-react";
import { useEffect, useId } from "react";
import { checkName } from "../../state/persisted.ts";
import type { Setting } from "../../state/setting.ts";
import { FULL_BRUSH } from "../../toolkit/footprint.ts";
import { StrokeGesture } from "../../toolkit/stroke-gesture.ts";
import { defineTool, type ToolProps, type ToolState } from "../../toolkit/tool.ts";
import { useEditor, useStatus } from "../../ui/context.ts";
import { useShownMask } from "../../ui/controls/shown-mask.ts";
import { TextField } from "../../ui/controls/text-field.tsx";
import { SIZE_HINT, STRENGTH_HINT } from "../../ui/hints.ts";
import { FLIP } from "../../ui/wording.ts";
import { SketchedStroke } from "./sketched-stroke.ts";

const name: Setting<string> = { default: "mask", check: checkName };
const settings = { name };

const clears = ({ brush, modifiers }: Pick<ToolState, "brush" | "modifiers">) =>
  brush.clear !== modifiers.ctrl;

export const mask = defineTool({
  name: "mask",
  category: "paint",
  key: 5,
  Icon: Brush,
  description: "Paint a named mask, for rules, scatter and tools to go by",
  hints: [["Paint", "Drag"], ["Clear", FLIP], SIZE_HINT, STRENGTH_HINT],
  brush: FULL_BRUSH,
  clearTip: "Make Mask take its paint off",
  settings,
  gesture: (context) =>
    new StrokeGesture(context, (state, dab) => ({
      tool: "mask",
      ...dab,
      name: state.settings.name,
      clear: clears(state),
    })),
  Panel: MaskPanel,
});

function MaskPanel({ fields }: ToolProps<typeof settings>) {
  const { stores, toolbox, view } = useEditor();
  const masks = useStatus((status) => status.masks);
  const id = useId();
  const shown = useShownMask({ mask: fields.name.value });
  useEffect(() => {
    let stroke: SketchedStroke | undefined;
    const sketch = () => {
      const [spot, { sheet, refresh } = {}] = [view()?.gesture.drag?.spot, shown.current];
      if (!spot || !sheet) {
        stroke = undefined;
        return;
      }
      if (stroke?.sheet !== sheet) stroke = new SketchedStroke(sheet);
      stroke.drawTo(spot, toolbox.held.footprint, clears(toolbox.held) ? 0 : 255);
      refresh?.();
    };
    const stops = [stores.viewInfo.subscribe(sketch), stores.status.subscribe(sketch)];
    return () => {
      for (const stop of stops) stop();
    };
  }, [stores, toolbox, view, shown]);
  return (
    <>
      <div className="row">
        <label htmlFor={id}>Name</label>
        <TextField id={id} value={fields.name.value} maxLength={40} onChange={fields.name.set} />
      </div>
      <div className="chips mask-names">
        {masks.map((name) => (
          <button
            key={name}
            type="button"
            className="chip"
            aria-pressed={name === fields.name.value}
            onClick={() => fields.name.set(name)}
          >
            {name}
          </button>
        ))}
      </div>
    </>
  );
}
