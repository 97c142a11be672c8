import type { Spot } from "@spawnite/client";
import { PARAMETERS } from "../../generated/parameters.ts";
import {
  centreOf,
  hasWidth,
  isRoadOrRiver,
  type Parameters,
  pointsOf,
  type Shape,
  widthOf,
  widthsOf,
  withPointAt,
} from "../../state/features.ts";
import { COORDINATE, METRES, type Range, rounded } from "../../state/numbers.ts";
import { angleSetting, autoSetting, seedSetting } from "../../state/setting.ts";
import { useEditor } from "../context.ts";
import { Segments } from "../controls/segments.tsx";
import { SettingMaterial } from "../controls/setting-fields.tsx";
import { isBuiltIn, StampTiles } from "../controls/stamp-tiles.tsx";
import { FeatureNumber } from "./edited-number.tsx";

const { road, river, pad, stamp } = PARAMETERS;
const RANGES = {
  width: autoSetting({ ...road.width, step: 0.1 }).range,
  radius: autoSetting({ ...stamp.radius, step: 0.5 }).range,
  maxGrade: autoSetting({ ...road.maxGrade, step: 0.5 }).range,
  maxGradePercent: autoSetting({ ...road.maxGradePercent, step: 1 }).range,
  depth: autoSetting({ ...river.depth, step: 0.1 }).range,
  bankSlope: autoSetting({ ...pad.bankSlope, step: 1 }).range,
  level: METRES,
  fade: { min: 0, max: 1000, step: 0.5 },
  height: autoSetting({ ...stamp.height, step: 0.5 }).range,
  yaw: angleSetting(stamp.yaw).range,
  seed: seedSetting(stamp.seed).range,
};
const BANKING = { min: -45, max: 45, step: 0.5 };

interface Props {
  feature: Shape;
}

/** The parameters of a feature as a whole. */
export function FeatureFields({ feature }: Props) {
  const { features } = useEditor();
  const { tool } = feature;
  const set = (parameters: Parameters) => void features.reshape(feature, { set: parameters });
  const number = (key: keyof typeof RANGES, label: string, unit?: string, usual?: number, empty?: string) => (
    <FeatureNumber
      {...{ feature, label, unit, empty }}
      range={RANGES[key]}
      value={feature[key] ?? usual}
      reshape={(to) => ({ set: { [key]: key === "seed" && to ? rounded(to, 0) : to } })}
    />
  );
  const material = (label: string, usual: string, key: "material" | "bankMaterial" = "material") => (
    <SettingMaterial
      {...{ label, usual }}
      field={{ value: feature[key] ?? undefined, set: (to) => set({ [key]: to ?? null }) }}
    />
  );
  const landform = feature.stamp ?? stamp.stamp.default;
  const centre = centreOf(feature);
  const moveTo = (axis: number) => (to: number | null) => ({
    move: centre.map((from, at) => (at === axis ? rounded((to ?? from) - from) : 0)) as Spot,
  });
  return (
    <>
      <div className="inspector-fields threes">
        {(feature.beside ? [] : ["x", "z"]).map((label, axis) => (
          <FeatureNumber
            key={label}
            {...{ feature, label }}
            unit="m"
            range={COORDINATE}
            value={centre[axis]}
            reshape={moveTo(axis)}
          />
        ))}
      </div>
      {hasWidth(feature) &&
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
      {(tool === "pad" || isRoadOrRiver(feature)) && number("bankSlope", "Banks", "°", pad.bankSlope.default)}
      {(tool === "region" || tool === "path") && number("fade", "Fade", "m", 0)}
      {tool === "path" && material("Surface", "dirt")}
      {tool === "road" && material("Surface", road.material.default)}
      {tool === "river" && material("Bed", river.material.default)}
      {(tool === "pad" || tool === "region") && material("Surface", "The ground’s own")}
      {(tool === "road" || tool === "pad") &&
        material(
          "Bank cover",
          feature.crossing === "causeway" ? "Rock in water" : "The ground’s own",
          "bankMaterial",
        )}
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
          <StampTiles
            field={{
              value: landform,
              set: (to) => set(isBuiltIn(to) ? { stamp: to } : { stamp: to, seed: null }),
            }}
          />
          {number("height", "Height", "m", undefined, "auto")}
          {number("yaw", "Turn", "°", 0)}
          <Segments
            label="Mode"
            choices={stamp.mode.choices}
            value={feature.mode ?? stamp.mode.default}
            onChange={(mode) => set({ mode })}
          />
          {(feature.mode ?? "add") !== "add" && number("level", "Level", "m", 0)}
          {isBuiltIn(landform) && number("seed", "Seed", undefined, 0)}
        </>
      )}
    </>
  );
}

/** The parameters of one point. */
export function PointFields({ feature, point }: Props & { point: number }) {
  const { features } = useEditor();
  const { tool } = feature;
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
      {...{ feature, label, unit, range, empty }}
      value={values[point] ?? undefined}
      reshape={(to) => ({ set: { [key]: values.with(point, to) } })}
    />
  );
  const moveTo = (axis: number) => (to: number | null) => ({
    set: withPointAt(feature, point, spot.map((from, at) => (at === axis ? (to ?? from) : from)) as Spot),
  });
  return (
    <fieldset className="inspector-point" aria-label="Selected point">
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
      <div className="inspector-fields threes">
        {["x", "z"].map((label, axis) => (
          <FeatureNumber
            key={label}
            {...{ feature, label }}
            unit="m"
            range={COORDINATE}
            value={spot[axis]}
            reshape={moveTo(axis)}
          />
        ))}
      </div>
      {isRoadOrRiver(feature) && number("widths", "Width", "m", RANGES.width, widthsOf(feature))}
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
