import type { ConditionSet, Threshold } from "../../state/conditions.ts";
import { METRES, type Range } from "../../state/numbers.ts";

export interface Measure {
  label: string;
  unit?: string;
  range: Range;
  /** The value that it is added with. */
  fresh: Threshold;
  /** How wide its edge is when it is first softened. */
  ease: number;
}

const DEGREES: Range = { min: 0, max: 90, step: 1 };
const DISTANCE: Range = { min: 0, max: 10_000, step: 0.1 };
const SHARE: Range = { min: 0, max: 1, step: 0.01 };

/** The conditions that are one threshold. */
export const MEASURES = {
  above: { label: "Higher than", unit: "m", range: METRES, fresh: 5, ease: 4 },
  below: { label: "Lower than", unit: "m", range: METRES, fresh: 5, ease: 4 },
  steeperThan: { label: "Steeper than", unit: "°", range: DEGREES, fresh: 30, ease: 10 },
  flatterThan: { label: "Flatter than", unit: "°", range: DEGREES, fresh: 15, ease: 10 },
  deeperThan: { label: "Deeper than", unit: "m", range: DISTANCE, fresh: 0, ease: 1 },
  shallowerThan: { label: "Shallower than", unit: "m", range: DISTANCE, fresh: 1, ease: 1 },
  shoreWithin: { label: "Shore within", unit: "m", range: DISTANCE, fresh: 2, ease: 3 },
  ridge: { label: "On a ridge of", unit: "m", range: METRES, fresh: [0.1, 0.6], ease: 0.5 },
  hollow: { label: "In a hollow of", unit: "m", range: METRES, fresh: [0.1, 0.6], ease: 0.5 },
  flow: { label: "Flow over", range: SHARE, fresh: [0.2, 0.7], ease: 0.3 },
  wetness: { label: "Wetter than", range: SHARE, fresh: [0.5, 0.8], ease: 0.3 },
  sediment: { label: "Sediment over", range: SHARE, fresh: [0.2, 0.7], ease: 0.3 },
} satisfies Record<string, Measure>;
export const MEASURED = Object.keys(MEASURES) as (keyof typeof MEASURES)[];

/** The thresholds inside other conditions. */
export const SPARSENESS = {
  label: "Sparseness",
  range: { min: -1, max: 1, step: 0.05 },
  fresh: 0,
  ease: 0.5,
};
export const TURNED = {
  label: "Give or take",
  unit: "°",
  range: { ...DEGREES, max: 180 },
  fresh: [30, 90],
  ease: 40,
};
export const NEARNESS = { label: "Within", unit: "m", range: DISTANCE, fresh: [2, 8], ease: 5 };

const BEARINGS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

function amountOf(threshold: Threshold, { unit = "" }: Measure): string {
  return [threshold].flat().slice(0, 2).join(" to ") + (unit === "m" ? " m" : unit);
}

/** The conditions in a few words, or nothing if there are none. */
export function describeConditions(set: ConditionSet): string {
  const measured = MEASURED.flatMap((key) => {
    const [threshold, measure] = [set[key] ?? undefined, MEASURES[key]];
    return threshold === undefined ? [] : `${measure.label.toLowerCase()} ${amountOf(threshold, measure)}`;
  });
  const { facing, near, feature, region, mask, noise, material, not, any } = set;
  const others = [
    facing && `facing ${BEARINGS.at(Math.round(facing.toward / 45) % 8)}`,
    near && `near ${near.feature ?? near.path}`,
    feature && `on ${feature}`,
    region && `in ${region}`,
    mask && `in the mask ${mask}`,
    noise && "in patches",
    material && `on ${[material].flat().join(" or ")}`,
    not && `not ${describeConditions(not) || "anywhere"}`,
    any && `(${any.map((inner) => describeConditions(inner) || "anywhere").join("; or ")})`,
  ];
  return [...measured, ...others].filter(Boolean).join(", ");
}
