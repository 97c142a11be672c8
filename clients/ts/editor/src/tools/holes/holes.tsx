import { CircleDashed } from "lucide-react";
import { LOWERING } from "../../toolkit/colours.ts";
import { StrokeGesture } from "../../toolkit/stroke-gesture.ts";
import { defineTool, type ToolState } from "../../toolkit/tool.ts";
import { useBrushFields } from "../../ui/context.ts";
import { Segments } from "../../ui/controls/segments.tsx";
import { SIZE_HINT } from "../../ui/hints.ts";
import { FLIP } from "../../ui/wording.ts";

const restores = ({ brush, modifiers }: Pick<ToolState, "brush" | "modifiers">) =>
  brush.clear !== modifiers.ctrl;

export const holes = defineTool({
  name: "holes",
  category: "sculpt",
  key: 8,
  Icon: CircleDashed,
  description: "Cut the ground away, as for a cave",
  hints: [["Cut", "Drag"], ["Restore", FLIP], SIZE_HINT],
  brush: { size: "radius", shape: true, mask: true },
  clearTip: "Make Holes restore the ground",
  settings: {},
  // With a soft edge, the cut would be smaller than the cursor.
  gesture: (context) =>
    new StrokeGesture(context, (state, dab) => ({
      tool: "holes",
      ...dab,
      falloff: 0,
      clear: restores(state),
    })),
  cursor: (state) => (restores(state) ? {} : { fill: LOWERING }),
  Panel(props) {
    const { clear } = useBrushFields();
    return (
      <Segments
        label="Action"
        choices={["cut", "restore"]}
        value={restores(props) ? "restore" : "cut"}
        onChange={(picked) => clear.set(picked === "restore")}
      />
    );
  },
});
