import type { Schemas } from "@spawnite/client";
import { Dices } from "lucide-react";
import { IconButton } from "../controls/icon-button.tsx";
import { NumberField } from "../controls/number-field.tsx";
import type { Refusals } from "./answers.ts";
import type { Mark } from "./marks.ts";
import { StylePicker } from "./style-picker.tsx";

export const STYLES: readonly Schemas["Style"][] = [
  "hills",
  "mountains",
  "ridge",
  "valley",
  "basin",
  "canyon",
  "dunes",
  "coast",
  "island",
  "archipelago",
];

export interface Recipe<Style> {
  style: Style;
  seed: number;
  /** Left out, it suits the map's size. */
  relief?: number;
  clearing?: { radius: number };
  sketch?: Mark[];
}

const SEED = { min: -1e12, max: 1e12, step: 1 };
const METRES = { min: 0, max: 10_000, step: 1 };
/** Few enough digits to note down. */
const SEEDS_ROLLED = 99_999;

interface Props<Style> {
  styles: readonly Style[];
  value: Recipe<Style>;
  refusals: Refusals;
  onChange(recipe: Recipe<Style>): void;
}

export function RecipeFields<Style extends Schemas["Style"] | "flat">({
  styles,
  value,
  refusals,
  onChange,
}: Props<Style>) {
  const setSeed = (seed: number) => onChange({ ...value, seed: Math.round(seed) });
  const setRelief = (relief?: number) => onChange({ ...value, relief });
  const setClearing = (radius?: number) =>
    onChange({ ...value, clearing: radius === undefined ? undefined : { radius } });
  return (
    <>
      <StylePicker styles={styles} value={value.style} onChange={(style) => onChange({ ...value, style })} />
      <fieldset disabled={value.style === "flat"}>
        <NumberField
          label="Seed"
          range={SEED}
          value={value.seed}
          form={{ problem: refusals.seed }}
          onDrag={setSeed}
          onChange={setSeed}
        >
          <span className="muted">Chooses the pattern</span>
          <IconButton
            label="Roll another seed"
            Icon={Dices}
            onClick={() => setSeed(1 + Math.floor(Math.random() * SEEDS_ROLLED))}
          />
        </NumberField>
        <NumberField
          label="Relief"
          unit="m"
          range={METRES}
          value={value.relief}
          empty={{ reads: "auto", onEmptied: setRelief }}
          form={{ problem: refusals.relief }}
          onDrag={setRelief}
          onChange={setRelief}
        >
          <span className="muted">From lowest to highest</span>
        </NumberField>
        <NumberField
          label="Clearing"
          unit="m"
          range={METRES}
          value={value.clearing?.radius}
          empty={{ reads: "auto", onEmptied: setClearing }}
          form={{ problem: refusals.clearing }}
          onDrag={setClearing}
          onChange={setClearing}
        >
          <span className="muted">Its radius, or 0 for none</span>
        </NumberField>
      </fieldset>
    </>
  );
}
