import type { Material } from "@spawnite/client";
import { CopyPlus, ImageUp } from "lucide-react";
import type { Refinement } from "../../intents/materials.ts";
import { useBrush, useEditor, useStatus, useWorkspace } from "../context.ts";
import { ColourField } from "../controls/colour-field.tsx";
import { IconButton } from "../controls/icon-button.tsx";
import { Section } from "../controls/section.tsx";
import { SliderField } from "../controls/slider-field.tsx";
import { SwitchRow } from "../controls/switch-row.tsx";

const AMOUNT = { min: 0, max: 1, step: 0.01 };
const TILE = { min: 0.1, max: 10_000, step: 0.1 };
const USUAL_TILE = { min: 0.5, max: 16, step: 0.1 };
const BUMPS = { min: 0, max: 2, step: 0.01 };

/** A material as the ground shows it, with the values of a slider that is moving. */
export function useShownMaterial(name: string | undefined): Material | undefined {
  const saved = useStatus(({ materials }) => materials.find((material) => material.name === name));
  return useWorkspace(({ draggedMaterial }) =>
    saved && draggedMaterial?.name === name ? draggedMaterial : saved,
  );
}

export function MaterialSection() {
  const { materials, textureSets } = useEditor();
  const material = useShownMaterial(useBrush((brush) => (brush.clear ? undefined : brush.material)));
  if (!material) return null;
  const field = <Field extends keyof Refinement>(name: Field) => ({
    value: material[name],
    onDrag: (value: Material[Field]) => materials.preview(material, { [name]: value }),
    onChange: (value: Material[Field]) => materials.refine(material, { [name]: value }),
  });
  const actions = (
    <>
      <IconButton
        label="Choose its textures"
        Icon={ImageUp}
        onClick={() => textureSets.choose(material.name)}
      />
      <IconButton label="Duplicate" Icon={CopyPlus} onClick={() => materials.duplicate(material.name)} />
    </>
  );
  return (
    <Section id="material" title={material.name} action={actions}>
      <ColourField label="Tint" {...field("tint")} />
      <SliderField label="Amount" range={AMOUNT} {...field("tintAmount")} />
      <SliderField label="Tile" unit="m" range={TILE} sliderRange={USUAL_TILE} {...field("tile")} />
      <SliderField label="Bumps" range={BUMPS} {...field("bumps")} />
      <SwitchRow label="Wet" checked={material.wet} onChange={field("wet").onChange} />
      {material.texture !== null && (
        <>
          <SwitchRow
            label="Turn"
            detail="A new angle in each cell"
            checked={material.rotate}
            onChange={field("rotate").onChange}
          />
          <SwitchRow
            label="Shuffle"
            detail="Hides a repeat that shows"
            checked={material.hexTiling}
            onChange={field("hexTiling").onChange}
          />
        </>
      )}
      {material.normalTexture && (
        <SwitchRow
          label="DirectX"
          detail="Its normals’ green points down"
          checked={material.normalConvention === "directx"}
          onChange={(isOn) => field("normalConvention").onChange(isOn ? "directx" : "opengl")}
        />
      )}
    </Section>
  );
}
