// The import's fields for which part of a file to take, how large to make it, and how to read its numbers.
import { gridOf } from "@spawnite/client";
import type { ImportAnswer } from "../../session/exchange.ts";
import { rounded } from "../../state/numbers.ts";
import type { ImportOptions } from "../../state/workspace.ts";
import { NameSelect } from "../controls/name-select.tsx";
import { NumberField } from "../controls/number-field.tsx";
import { Segments } from "../controls/segments.tsx";
import { CELL, MOST_METRES } from "../forms/grid-fields.tsx";
import type { ImportedFile } from "./import-choices.ts";
import { NO_PROBLEM } from "./import-fields.tsx";
import { type Part, partBetween, partOf, partWithin } from "./part.ts";

interface Props {
  chosen: ImportOptions;
  choose(options: ImportOptions): void;
}

const PART_LABELS = ["Left", "Top", "Columns", "Rows"];
const SAMPLES = { min: 0, max: 10_000_000, step: 1 };

export function PartFields({ chosen, choose, found }: Props & { found: ImportedFile }) {
  const part = chosen.crop === undefined ? undefined : partOf(chosen.crop);
  const middle = partBetween([0, 0, found.width, found.height], [0.25, 0.25], [0.75, 0.75]);
  const set = (at: number, to: number) =>
    part && choose({ crop: partWithin(part.with(at, to) as Part, found).join() });
  return (
    <>
      <Segments
        label="Take"
        choices={["all", "aPart"]}
        value={part ? "aPart" : "all"}
        onChange={(picked) => choose({ crop: picked === "all" ? undefined : (part ?? middle).join() })}
      />
      {part && (
        <div className="part-fields">
          {PART_LABELS.map((label, at) => (
            <NumberField
              key={label}
              label={label}
              range={SAMPLES}
              value={part[at]}
              form={NO_PROBLEM}
              onChange={(to) => set(at, to)}
            />
          ))}
        </div>
      )}
    </>
  );
}

const SIZE = { min: 1, max: MOST_METRES, step: 16 };

/** A new map's. Both are the file's own while they are empty. */
export function ScaleFields({ chosen, choose, answer }: Props & { answer: ImportAnswer }) {
  const isSurvey = answer.file.groundSize !== null;
  const own = (metres: number) => (answer.created ? String(metres) : "auto");
  return (
    <>
      <NumberField
        label="Size"
        unit="m"
        range={SIZE}
        value={chosen.size === undefined ? undefined : Math.max(...chosen.size.split(",").map(Number))}
        empty={{ reads: own(rounded(gridOf(answer).size, 0)), onEmptied: () => choose({ size: undefined }) }}
        form={NO_PROBLEM}
        onChange={(size) => choose({ size: String(size) })}
      >
        <span className="muted">
          {!isSurvey
            ? "The longer side"
            : chosen.size
              ? "The longer side. Slopes stay true"
              : "True size, if left empty"}
        </span>
      </NumberField>
      <NumberField
        label="Cell"
        unit="m"
        range={CELL}
        value={chosen.cell}
        empty={{ reads: own(rounded(answer.cell)), onEmptied: () => choose({ cell: undefined }) }}
        form={NO_PROBLEM}
        onChange={(cell) => choose({ cell })}
      >
        <span className="muted">Between two heights</span>
      </NumberField>
    </>
  );
}

const GROUND_UNITS = { metres: "metres", feet: "feet", "us-feet": "US survey feet", degrees: "degrees" };
const HEIGHT_UNITS = {
  metres: "metres",
  feet: "feet",
  "us-feet": "US survey feet",
  decimetres: "decimetres",
  centimetres: "centimetres",
  millimetres: "millimetres",
};
const LATITUDE = { min: -89.9, max: 89.9, step: 1 };

/** Only those that the daemon has `asked` for, since most files leave no doubt. */
export function UnitFields({ chosen, choose, asked }: Props & { asked: readonly string[] }) {
  return (
    <>
      {asked.includes("groundUnit") && (
        <UnitField
          label="Ground in"
          units={GROUND_UNITS}
          value={chosen.groundUnit}
          onChange={(groundUnit) => choose({ groundUnit })}
        />
      )}
      {asked.includes("latitude") && (chosen.groundUnit ?? "degrees") === "degrees" && (
        <NumberField
          label="Latitude"
          unit="°"
          range={LATITUDE}
          value={chosen.latitude}
          empty={{ reads: "", onEmptied: () => choose({ latitude: undefined }) }}
          form={NO_PROBLEM}
          onChange={(latitude) => choose({ latitude })}
        >
          <span className="muted">Of its middle. South is negative</span>
        </NumberField>
      )}
      {asked.includes("heightUnit") && (
        <UnitField
          label="Heights in"
          units={HEIGHT_UNITS}
          value={chosen.heightUnit}
          onChange={(heightUnit) => choose({ heightUnit })}
        />
      )}
      {asked.includes("byteOrder") && (
        <Segments
          label="Endian"
          choices={["little", "big"] as const}
          value={chosen.byteOrder}
          onChange={(byteOrder) => choose({ byteOrder })}
        />
      )}
      {asked.includes("decimal") && (
        <Segments
          label="Decimals"
          choices={["point", "comma"] as const}
          value={chosen.decimal}
          onChange={(decimal) => choose({ decimal })}
        />
      )}
    </>
  );
}

interface UnitProps<Unit extends string> {
  label: string;
  units: Record<Unit, string>;
  value: Unit | undefined;
  onChange(unit: Unit | undefined): void;
}

function UnitField<Unit extends string>({ label, units, value, onChange }: UnitProps<Unit>) {
  const keys = Object.keys(units) as Unit[];
  return (
    <div className="row">
      <span>{label}</span>
      <NameSelect
        label={label}
        names={keys.map((unit) => units[unit])}
        value={value && units[value]}
        none="Not chosen"
        onChange={(name) => onChange(keys.find((unit) => units[unit] === name))}
      />
    </div>
  );
}
