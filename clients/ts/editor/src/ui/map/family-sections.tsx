import type { Material } from "@spawnite/client";
import { materialImage } from "@spawnite/ground";
import { Droplets, Plus } from "lucide-react";
import { ToggleGroup } from "radix-ui";
import { useId, useState } from "react";
import { flushSync } from "react-dom";
import { useBrush, useEditor, useStatus } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { Section } from "../controls/section.tsx";
import { titled } from "../wording.ts";
import { useShownMaterial } from "./material-section.tsx";

/** Each family with its materials, and then those that are alone in theirs, as "other". */
function byFamily(materials: readonly Material[]): [string, Material[]][] {
  const of = (family: string) => materials.filter((material) => material.family === family);
  const families = [...new Set(materials.map(({ family }) => family))].filter(
    (family) => of(family).length > 1,
  );
  const alone = materials.filter(({ family }) => !families.includes(family));
  const groups = families.map((family): [string, Material[]] => [family, of(family)]);
  return alone.length > 0 ? [...groups, ["other", alone]] : groups;
}

/** Choosing a material opens its section above the tiles, which would push the tile from under the pointer. */
function keepingInPlace(tile: HTMLElement, choose: () => void): void {
  const { top } = tile.getBoundingClientRect();
  flushSync(choose);
  tile.closest(".scroller")?.scrollBy(0, tile.getBoundingClientRect().top - top);
}

/** One that was made of the game's own images, and has little to do with the built-in that it is from. */
const isOwn = ({ from, texture }: Material) => from !== null && texture !== null;

export function FamilySections() {
  const { textureSets } = useEditor();
  const materials = useStatus((status) => status.materials);
  const own = materials.filter(isOwn);
  const add = <IconButton label="Add a texture set" Icon={Plus} onClick={() => textureSets.choose()} />;
  return (
    <>
      {byFamily(materials.filter((material) => !isOwn(material))).map(([family, members]) => (
        <Section key={family} id={`family ${family}`} title={titled(family)}>
          <Tiles label={`${titled(family)} materials`} materials={members} />
        </Section>
      ))}
      {materials.length > 0 && (
        <Section id="own materials" title="Your textures" action={add}>
          {own.length > 0 ? (
            <Tiles label="Your materials" materials={own} />
          ) : (
            <p className="muted">Drop a Poly Haven or ambientCG set here, as files or a zip.</p>
          )}
        </Section>
      )}
    </>
  );
}

function Tiles({ label, materials }: { label: string; materials: readonly Material[] }) {
  const chosen = useBrush(({ material, clear }) => (clear ? undefined : material));
  return (
    <ToggleGroup.Root className="tiles" type="single" aria-label={label} value={chosen ?? ""}>
      {materials.map(({ name }) => (
        <Tile key={name} name={name} />
      ))}
    </ToggleGroup.Root>
  );
}

function Tile({ name }: { name: string }) {
  const { hand } = useEditor();
  const id = useId();
  const share = useStatus(({ coverage }) => coverage && (coverage.get(name) ?? 0));
  const isEstimated = useStatus((status) => status.isEstimated);
  return (
    <ToggleGroup.Item
      className="tile"
      value={name}
      title={
        share === undefined
          ? name
          : `${name} shows on ${isEstimated ? "an estimated " : ""}${percentage(share)} of the map`
      }
      aria-describedby={id}
      onClick={({ currentTarget }) => keepingInPlace(currentTarget, () => hand.holdMaterial(name))}
    >
      <Picture name={name} />
      <span className="clipped">{name}</span>
      <span id={id} className="coverage" data-unused={share === 0} aria-hidden>
        {share !== undefined && `${isEstimated ? "~" : ""}${percentage(share)}`.replace("~<", "<")}
      </span>
    </ToggleGroup.Item>
  );
}

/** Only none reads 0%, and only all 100%. */
function percentage(share: number): string {
  if (share > 0 && share < 0.01) return "<1%";
  return `${Math.min(Math.round(share * 100), share < 1 ? 99 : 100)}%`;
}

/** Its colour texture under its tint, or its plain colour where it has none. */
function Picture({ name }: { name: string }) {
  const { files } = useEditor();
  const material = useShownMaterial(name);
  const set = useStatus(({ textureSet }) => textureSet);
  const [missing, setMissing] = useState<string>();
  if (!material) return null;
  const { tint, tintAmount, swatch, wet } = material;
  const image = materialImage(material, set, files);
  const hasImage = image !== undefined && image !== missing;
  const backgroundColor = hasImage ? `color-mix(in srgb, ${tint} ${tintAmount * 100}%, white)` : swatch;
  return (
    <span className="tile-picture" style={{ backgroundColor }} data-grid={material.builtIn === "grid"}>
      {hasImage && (
        <img src={image} alt="" loading="lazy" draggable={false} onError={() => setMissing(image)} />
      )}
      {wet && <Droplets className="wet" size={12} />}
    </span>
  );
}
