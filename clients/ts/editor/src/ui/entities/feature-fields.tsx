import type { FittedFeature, Spot } from "@spawnite/client";
import { PARAMETERS } from "../../generated/parameters.ts";
import { reshapeEdit } from "../../intents/features.ts";
import {
  centreOf,
  isLine,
  type Parameters,
  pointsOf,
  type Reshape,
  widthOf,
  widthsOf,
  withPointAt,
} from "../../state/features.ts";
import { COORDINATE, METRES, type Range, rounded } from "../../state/numbers.ts";
import { angleSetting, autoSetting, seedSetting } from "../../state/setting.ts";
import { useEditor } from "../context.ts";
import { useAdjustment } from "../controls/adjustment.ts";
import { NumberField } from "../controls/number-field.tsx";
import { Segments } from "../controls/segments.tsx";
import { SettingMaterial } from "../controls/setting-fields.tsx";

const { road, river, pad, stamp } = PARAMETERS;
const RANGES = {
  width: autoSetting({ ...road.width, step: 0.1 }).range,
  radius: autoSetting({ ...stamp.radius, step: 0.5 }).range,
  maxGrade: autoSetting({ ...road.maxGrade, step: 0.5 }).range,
  maxGradePercent: autoSetting({ ...road.maxGradePercent, step: 1 }).range,
  depth: autoSetting({ ...river.depth, step: 0.1 }).range,
  bankSlope: autoSetting({ ...pad.bankSlope, step: 1 }).range,
  level: METRES,
  height: autoSetting({ ...stamp.height, step: 0.5 }).range,
  yaw: angleSetting(stamp.yaw).range,
  seed: seedSetting(stamp.seed).range,
};
const BANKING = { min: -45, max: 45, step: 0.5 };
const BUILT_IN = /^[a-z]+$/;

interface Props {
  feature: FittedFeature;
}

/** The parameters of a feature as a whole. */
export function FeatureFields({ feature }: Props) {
  const { features } = useEditor();
  const { name, tool } = feature;
  const set = (parameters: Parameters) => void features.reshape(name, { set: parameters });
  const number = (key: keyof typeof RANGES, label: string, unit?: string, usual?: number, empty?: string) => (
    <FeatureNumber
      {...{ name, label, unit, empty }}
      range={RANGES[key]}
      value={feature[key] ?? usual}
      reshape={(to) => ({ set: { [key]: key === "seed" && to ? rounded(to, 0) : to } })}
    />
  );
  const material = (label: string, usual: string) => (
    <SettingMaterial
      {...{ label, usual }}
      field={{ value: feature.material ?? undefined, set: (to) => set({ material: to ?? null }) }}
    />
  );
  const centre = centreOf(feature);
  const moveTo = (axis: number) => (to: number | null) => ({
    move: centre.map((from, at) => (at === axis ? rounded((to ?? from) - from) : 0)) as Spot,
  });
  return (
    <>
      <div className="inspector-fields">
        {["x", "z"].map((label, axis) => (
          <FeatureNumber
            key={label}
            {...{ name, label }}
            unit="m"
            range={COORDINATE}
            value={centre[axis]}
            reshape={moveTo(axis)}
          />
        ))}
      </div>
      {isLine(feature) &&
        (feature.widths
          ? number("width", "Width", "m", undefined, "varies")
          : number("width", "Width", "m", widthOf(feature)))}
      {feature.at && number("radius", "Size", "m")}
      {tool === "road" &&
        (feature.maxGradePercent
          ? number("maxGradePercent", "Max grade", "%")
          : number("maxGrade", "Max grade", "°", road.maxGrade.default))}
      {tool === "river" &&
        (feature.depths
          ? number("depth", "Depth", "m", undefined, "varies")
          : number("depth", "Depth", "m", river.depth.default))}
      {tool === "pad" && number("level", "Level", "m", undefined, "auto")}
      {tool !== "stamp" && number("bankSlope", "Banks", "°", pad.bankSlope.default)}
      {tool === "road" && material("Surface", road.material.default)}
      {tool === "river" && material("Bed", river.material.default)}
      {tool === "pad" && material("Surface", "The ground’s own")}
      {tool === "road" && (
        <Segments
          label="Crossing"
          choices={road.crossing.choices}
          value={feature.crossing ?? road.crossing.default}
          onChange={(crossing) => set({ crossing })}
        />
      )}
      {tool === "stamp" && (
        <>
          {number("height", "Height", "m", undefined, "auto")}
          {number("yaw", "Turn", "°", 0)}
          <Segments
            label="Mode"
            choices={stamp.mode.choices}
            value={feature.mode ?? stamp.mode.default}
            onChange={(mode) => set({ mode })}
          />
          {(feature.mode ?? "add") !== "add" && number("level", "Level", "m", 0)}
          {BUILT_IN.test(feature.stamp ?? stamp.stamp.default) && number("seed", "Seed", undefined, 0)}
        </>
      )}
    </>
  );
}

/** The parameters of one point. */
export function PointFields({ feature, point }: Props & { point: number }) {
  const { features } = useEditor();
  const { name, tool } = feature;
  const points = pointsOf(feature);
  const spot = points[point] ?? [0, 0];
  const each = <Value,>(given: readonly Value[] | null | undefined, usual: Value) =>
    points.map((_, at) => given?.[at] ?? usual);
  const number = (
    key: keyof Parameters,
    label: string,
    unit: string,
    range: Range,
    values: (number | null)[],
    empty?: string,
  ) => (
    <FeatureNumber
      {...{ name, label, unit, range, empty }}
      value={values[point] ?? undefined}
      reshape={(to) => ({ set: { [key]: values.with(point, to) } })}
    />
  );
  const moveTo = (axis: number) => (to: number | null) => ({
    set: withPointAt(feature, point, spot.map((from, at) => (at === axis ? (to ?? from) : from)) as Spot),
  });
  return (
    <fieldset className="feature-fields inspector-point" aria-label="Selected point">
      <div className="buttons">
        <b>
          Point {point + 1} of {points.length}
        </b>
        {!feature.rect && (
          <button type="button" className="button apart" onClick={() => features.removePoint()}>
            Remove point
          </button>
        )}
      </div>
      <div className="inspector-fields">
        {["x", "z"].map((label, axis) => (
          <FeatureNumber
            key={label}
            {...{ name, label }}
            unit="m"
            range={COORDINATE}
            value={spot[axis]}
            reshape={moveTo(axis)}
          />
        ))}
      </div>
      {isLine(feature) && number("widths", "Width", "m", RANGES.width, widthsOf(feature))}
      {tool === "road" && number("levels", "Level", "m", METRES, each(feature.levels, null), "auto")}
      {tool === "road" && number("banking", "Banking", "°", BANKING, each(feature.banking, 0))}
      {tool === "river" &&
        number(
          "depths",
          "Depth",
          "m",
          RANGES.depth,
          each(feature.depths, feature.depth ?? river.depth.default),
        )}
    </fieldset>
  );
}

interface NumberProps {
  name: string;
  label: string;
  unit?: string;
  range: Range;
  value: number | undefined;
  /** What it reads while it has no value. Emptying it then gives null. */
  empty?: string;
  reshape(to: number | null): Reshape;
}

/** The ground follows a drag, and each finished change is one undo step. */
function FeatureNumber({ name, value, empty, reshape, ...field }: NumberProps) {
  const { features } = useEditor();
  const { onDrag, onChange, ...now } = useAdjustment(
    value,
    (to) => reshapeEdit(name, reshape(to ?? null)),
    (to) => features.reshape(name, reshape(to ?? null)),
  );
  const emptied = empty === undefined ? undefined : { reads: empty, onEmptied: () => onChange(undefined) };
  return (
    <NumberField
      {...field}
      {...now}
      {...{ onDrag, onChange }}
      onCallOff={() => onDrag(value)}
      empty={emptied}
    />
  );
}
