import type { Edit, Spot } from "@spawnite/client";
import { PaintBucket } from "lucide-react";
import { choiceSetting, nameSetting, unstored } from "../../state/setting.ts";
import { ACCENT } from "../../toolkit/colours.ts";
import { legsThrough } from "../../toolkit/curve.ts";
import { DragGesture } from "../../toolkit/drag-gesture.ts";
import { circle } from "../../toolkit/mark.ts";
import { defineTool, type ToolProps, type ToolState } from "../../toolkit/tool.ts";
import { useEditor, useStatus } from "../../ui/context.ts";
import { NameSelect } from "../../ui/controls/name-select.tsx";
import { BrushLevel, ChoiceUnlessClear } from "../../ui/controls/setting-fields.tsx";
import { ALT } from "../../ui/wording.ts";
import { CLEAR_TO_RULES, NO_MATERIAL } from "../paint/paint.ts";

const settings = {
  fills: unstored(choiceSetting({ choices: ["material", "level"], default: "material" })),
  region: unstored(nameSetting()),
};
type State = ToolState<typeof settings>;

export const fill = defineTool({
  name: "fill",
  category: "paint",
  key: 2,
  Icon: PaintBucket,
  description: "Paint or level a rectangle or a region",
  hints: [
    ["Fill a rectangle", "Drag"],
    ["Pick", ALT, "Click"],
  ],
  brush: { mask: true },
  clearTip: CLEAR_TO_RULES,
  settings,
  gesture: (context) =>
    new DragGesture(context, {
      shows: "rectangle",
      tooShort: "Fill needs an area: drag out a rectangle, or choose a region.",
      edit: (state, rect, level) => fillEdit(state, { rect }, level),
    }),
  paints,
  levels: (state) => !paints(state),
  onMaterial: ({ set }) => set({ fills: "material" }),
  cursor({ settings }, { regions }) {
    const region = regions.find(({ name }) => name === settings.region);
    if (!region?.center)
      return { curve: region?.polygon && legsThrough([...region.polygon, ...region.polygon.slice(0, 1)]) };
    return { marks: [{ ...circle(region.center, region.radius ?? 0), outline: ACCENT, fillOpacity: 0.08 }] };
  },
  Panel: (props) => (
    <>
      <ChoiceUnlessClear label="Fill with" field={props.fields.fills} />
      {!paints(props) && <BrushLevel />}
      <Region {...props} />
    </>
  ),
});

function paints({ brush, settings }: State): boolean {
  return brush.clear || settings.fills === "material";
}

/** The edit, or why there is none. With no level, it levels to the area's mean. */
function fillEdit(
  state: State,
  area: { rect: [Spot, Spot] } | { region: string },
  level?: number,
): Edit | string {
  const { material, clear } = state.brush;
  const place = { ...area, where: state.footprint.where };
  if (!paints(state)) return { tool: "flatten", ...place, level };
  if (clear) return { tool: "fill", ...place, clear };
  return material ? { tool: "fill", ...place, material } : NO_MATERIAL;
}

function Region(props: ToolProps<typeof settings>) {
  const { stores, edit } = useEditor();
  const names = useStatus((status) => status.regions).map(({ name }) => name);
  const region = names.find((name) => name === props.settings.region);
  const run = () => {
    if (region === undefined) return;
    const request = fillEdit(props, { region }, props.brush.level);
    if (typeof request === "string") stores.refuse(request);
    else void edit(request);
  };
  return (
    <div className="row">
      <span>Region</span>
      {names.length === 0 ? (
        <span className="muted">This map has none</span>
      ) : (
        <>
          <NameSelect
            label="Region"
            names={names}
            value={region}
            none="None"
            onChange={props.fields.region.set}
          />
          <button type="button" className="button" disabled={region === undefined} onClick={run}>
            Fill region
          </button>
        </>
      )}
    </div>
  );
}
