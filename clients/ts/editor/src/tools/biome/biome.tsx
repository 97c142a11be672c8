import { Sprout } from "lucide-react";
import { checkName } from "../../state/persisted.ts";
import type { Setting } from "../../state/setting.ts";
import { FULL_BRUSH } from "../../toolkit/footprint.ts";
import { StrokeGesture } from "../../toolkit/stroke-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { SIZE_HINT, STRENGTH_HINT } from "../../ui/hints.ts";
import { BiomeRow } from "../../ui/land/biome-row.tsx";
import { FLIP } from "../../ui/wording.ts";

const name: Setting<string> = { default: "desert", check: checkName };

export const biome = defineTool({
  name: "biome",
  category: "paint",
  key: 4,
  Icon: Sprout,
  description: "Paint a biome’s ground, plants and rocks",
  hints: [["Paint", "Drag"], ["Clear", FLIP], SIZE_HINT, STRENGTH_HINT],
  brush: FULL_BRUSH,
  clearTip: "Make Biome take painted biomes off",
  settings: { name },
  gesture: (context) =>
    new StrokeGesture(context, ({ settings, brush, modifiers }, dab) =>
      brush.clear !== modifiers.ctrl
        ? { tool: "biome", ...dab, clear: true }
        : { tool: "biome", ...dab, name: settings.name },
    ),
  Panel: ({ fields }) => (
    <BiomeRow label="Biome" value={fields.name.value} onChange={(to) => to && fields.name.set(to)} />
  ),
});
