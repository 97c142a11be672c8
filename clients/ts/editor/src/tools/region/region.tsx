import type { Spot } from "@spawnite/client";
import { Pentagon } from "lucide-react";
import { ON_BASE_MOVE } from "../../session/make-edit.ts";
import { choiceSetting } from "../../state/setting.ts";
import { AREA_COURSE, type Area, areaGesture } from "../../toolkit/area-gesture.ts";
import { selectingMade } from "../../toolkit/select-made.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SettingChoice } from "../../ui/controls/setting-fields.tsx";
import { AREA_HINTS } from "../../ui/hints.ts";

export const region = defineTool({
  name: "region",
  category: "objects",
  key: 2,
  Icon: Pentagon,
  description: "Mark out a trigger, a zone or any named area",
  hints: AREA_HINTS,
  brush: {},
  course: AREA_COURSE,
  settings: { outline: choiceSetting({ choices: ["rectangle", "circle", "polygon"], default: "polygon" }) },
  gesture: (context) =>
    areaGesture(selectingMade(context, "region"), "region", (_, area) => ({
      tool: "region",
      set: fieldsOf(area),
      ...ON_BASE_MOVE,
    })),
  Panel: ({ fields }) => <SettingChoice label="Outline" field={fields.outline} />,
});

function fieldsOf(area: Area): { polygon: Spot[] } | { center: Spot; radius: number } {
  if ("at" in area) return { center: area.at, radius: area.radius };
  if ("polygon" in area) return area;
  const [from, to] = area.rect;
  return { polygon: [from, [to[0], from[1]], to, [from[0], to[1]]] };
}
