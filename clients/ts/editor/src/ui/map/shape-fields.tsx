import { METRES } from "../../state/numbers.ts";
import { BUILT_IN_STAMPS, STAMP_HEIGHT, STAMP_MODES } from "../../state/tool-settings.ts";
import { useBrush, useEditor, useStatus } from "../context.ts";
import { NameSelect } from "../controls/name-select.tsx";
import { Segments } from "../controls/segments.tsx";
import { AutoMetres, BrushChoice, BrushSwitch, MeasureSlider, Seed } from "./brush-fields.tsx";
import { StampTiles } from "./stamp-tiles.tsx";

export function TerraceFields() {
  return (
    <>
      <MeasureSlider label="Step" unit="m" field="step" slidesTo={10} />
      <MeasureSlider label="Sharpness" field="sharpness" />
    </>
  );
}

export function StampFields() {
  const isBuiltIn = useBrush(({ stamp }) => BUILT_IN_STAMPS.includes(stamp));
  return (
    <>
      <StampTiles />
      <AutoMetres label="Height" field="stampHeight" range={STAMP_HEIGHT} auto="To suit its size" />
      <MeasureSlider label="Turn" unit="°" field="stampYaw" />
      <BrushChoice label="Mode" field="stampMode" choices={STAMP_MODES} />
      {isBuiltIn && <Seed />}
    </>
  );
}

export function CopyFields() {
  return (
    <>
      <MeasureSlider label="Turn" unit="°" field="copyYaw" />
      <BrushSwitch label="Mirror" detail="Swaps east and west" field="mirror" />
      <BrushSwitch label="Lift" detail="To the ground where it lands" field="lift" />
    </>
  );
}

export function RoadFields() {
  return (
    <>
      <MeasureSlider label="Max grade" unit="°" field="maxGrade" />
      <Surface label="Surface" field="roadMaterial" usual="dirt" />
    </>
  );
}

export function RiverFields() {
  return (
    <>
      <MeasureSlider label="Depth" unit="m" field="depth" slidesTo={8} />
      <Surface label="Bed" field="riverMaterial" usual="shallow-bed" />
    </>
  );
}

export function LakeFields() {
  const { setState } = useEditor().stores.brush;
  const drains = useBrush(({ clear }) => clear);
  return (
    <>
      <Segments
        label="Action"
        choices={["fill", "drain"]}
        value={drains ? "drain" : "fill"}
        onChange={(picked) => setState({ clear: picked === "drain" })}
      />
      {!drains && <AutoMetres label="Level" field="lakeLevel" range={METRES} auto="Up to the brim" />}
    </>
  );
}

function Surface({
  label,
  field,
  usual,
}: {
  label: string;
  field: "roadMaterial" | "riverMaterial";
  usual: string;
}) {
  const { setState } = useEditor().stores.brush;
  const chosen = useBrush((brush) => brush[field]);
  const known = useStatus(({ materials }) => materials).map(({ name }) => name);
  // One remembered from another map is listed, since it is what the daemon will be asked for.
  const names = [...new Set([...known, chosen ?? usual])].filter((name) => name !== usual);
  return (
    <div className="row">
      <span>{label}</span>
      <NameSelect
        label={label}
        names={names}
        value={chosen}
        none={usual}
        onChange={(name) => setState({ [field]: name })}
      />
    </div>
  );
}
