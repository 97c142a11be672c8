import { Trees } from "lucide-react";
import { checkSomeOf } from "../../state/persisted.ts";
import { choiceSetting, nameSetting, type Setting, unstored } from "../../state/setting.ts";
import { FULL_BRUSH } from "../../toolkit/footprint.ts";
import { StrokeGesture } from "../../toolkit/stroke-gesture.ts";
import { defineTool } from "../../toolkit/tool.ts";
import { ChoiceUnlessClear } from "../../ui/controls/setting-fields.tsx";
import { SIZE_HINT, STRENGTH_HINT } from "../../ui/hints.ts";
import { CLEAR_TO_RULES } from "../paint/paint.ts";
import { FAMILIES, Families, type Family } from "./families.tsx";
import { FirstScatter } from "./first-scatter.tsx";
import { KindChoice } from "./kind-choice.tsx";

const MULTIPLIERS = { more: 2, thin: 0.5 };
/** The API's default is every family, which a brush seldom wants. */
const families: Setting<Family[]> = { default: ["tree"], check: checkSomeOf(FAMILIES) };

export const scatter = defineTool({
  name: "scatter",
  category: "paint",
  key: 3,
  Icon: Trees,
  description: "Thicken, thin or erase what grows",
  hints: [["Scatter", "Drag"], SIZE_HINT, STRENGTH_HINT],
  brush: FULL_BRUSH,
  clearTip: CLEAR_TO_RULES,
  settings: {
    families,
    kind: unstored(nameSetting()),
    growth: choiceSetting({ choices: ["more", "thin", "erase"], default: "more" }),
  },
  gesture: (context) =>
    new StrokeGesture(context, ({ settings: { families: family, kind, growth }, brush: { clear } }, dab) => {
      if (kind === undefined && family.length === 0)
        return "Pick what Scatter works on first: trees, bushes, rocks or grass.";
      const stroke = { ...dab, ...(kind === undefined ? { family } : { kind: [kind] }) };
      if (clear) return { tool: "scatter", ...stroke, clear };
      if (growth === "erase") return { tool: "scatter", ...stroke, erase: true };
      return { tool: "scatter", ...stroke, multiplier: MULTIPLIERS[growth] };
    }),
  isAllOrNothing: ({ brush, settings }) => brush.clear || settings.growth === "erase",
  Panel: ({ fields }) => (
    <>
      <KindChoice field={fields.kind} />
      {fields.kind.value === undefined && <Families field={fields.families} />}
      <ChoiceUnlessClear label="Action" field={fields.growth} />
      <FirstScatter />
    </>
  ),
});
