import type { ComponentType } from "react";
import { FALLOFF, heededBy, SHAPES, SIZES, STRENGTH } from "../../state/brush.ts";
import type { Tool } from "../../state/tools.ts";
import { useBrush } from "../context.ts";
import { Section } from "../controls/section.tsx";
import { titled } from "../wording.ts";
import { BrushChoice, BrushSlider } from "./brush-fields.tsx";
import { FillFields, ScatterFields } from "./paint-fields.tsx";
import {
  ErodeFields,
  FlattenFields,
  HolesFields,
  HydroFields,
  NoiseFields,
  SculptFields,
} from "./sculpt-fields.tsx";
import {
  CopyFields,
  LakeFields,
  RiverFields,
  RoadFields,
  StampFields,
  TerraceFields,
} from "./shape-fields.tsx";

const OWN_FIELDS: Partial<Record<Tool, ComponentType>> = {
  sculpt: SculptFields,
  flatten: FlattenFields,
  erode: ErodeFields,
  hydro: HydroFields,
  noise: NoiseFields,
  holes: HolesFields,
  fill: FillFields,
  scatter: ScatterFields,
  terrace: TerraceFields,
  stamp: StampFields,
  copy: CopyFields,
  road: RoadFields,
  river: RiverFields,
  lake: LakeFields,
};

const MOST_SLID_RADIUS = 100;

/** The parts of the brush that the tool in hand heeds, and then its own parameters. */
export function BrushSection() {
  const tool = useBrush((brush) => brush.tool);
  const clear = useBrush((brush) => brush.clear);
  const growth = useBrush((brush) => brush.growth);
  const { size, strength, falloff, shape } = heededBy({ tool, clear, growth });
  const OwnFields = tool && OWN_FIELDS[tool];
  return (
    <Section id="brush" title={tool ? titled(tool) : "Brush"}>
      {size && (
        <BrushSlider label="Size" unit="m" field={size} range={SIZES[size]} slidesTo={MOST_SLID_RADIUS} />
      )}
      {strength && <BrushSlider label="Strength" field="strength" range={STRENGTH} />}
      {falloff && <BrushSlider label="Falloff" field="falloff" range={FALLOFF} />}
      {shape && <BrushChoice label="Shape" field="shape" choices={SHAPES} />}
      {OwnFields && <OwnFields />}
    </Section>
  );
}
