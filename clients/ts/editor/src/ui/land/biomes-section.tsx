import { Plus } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import type { ScatterFields } from "../../state/scatter.ts";
import type { GroundFields } from "../../state/status.ts";
import { coveringRule, layingWholeMap, wholeMapBiome } from "../../state/whole-map-biome.ts";
import { useEditor, useStatus } from "../context.ts";
import { MenuList } from "../controls/menu-parts.tsx";
import { Section } from "../controls/section.tsx";
import { BiomeCard } from "./biome-card.tsx";
import { BiomeRow } from "./biome-row.tsx";

/** The daemon lists the built-in biomes first. */
const BUILT_IN = 6;

/** The whole map's biome, those of its regions, and its own biomes. */
export function BiomesSection({ saved, scatter }: { saved: GroundFields; scatter: ScatterFields }) {
  const { edit } = useEditor();
  const names = useStatus(({ biomes }) => biomes);
  const regionBiomes = useStatus((status) => status.regionBiomes);
  const [open, setOpen] = useState<string>();
  const { rules, biomes = {} } = saved;
  const add = (from: string) => {
    let name = `${from}-2`;
    for (let number = 3; Object.hasOwn(biomes, name); number++) name = `${from}-${number}`;
    setOpen(name);
    void edit({ tool: "fields", set: { ground: { biomes: { [name]: { from } } } } });
  };
  const menu = (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="icon-button" aria-label="Make a biome" title="Make a biome">
        <Plus size={14} />
      </DropdownMenu.Trigger>
      <MenuList align="end">
        {names.slice(0, BUILT_IN).map((from) => (
          <DropdownMenu.Item key={from} className="menu-item" onSelect={() => add(from)}>
            From {from}
          </DropdownMenu.Item>
        ))}
      </MenuList>
    </DropdownMenu.Root>
  );
  return (
    <Section id="biomes" title="Biomes" action={menu}>
      <div className="rule-fallbacks">
        <BiomeRow
          label="Whole map"
          value={wholeMapBiome(saved)}
          none="None"
          onChange={(to) => edit(layingWholeMap(to, saved, scatter))}
        />
        {coveringRule(rules) >= 0 && (
          <p className="note">A rule lays it, over the rules below that one and the map’s own scatter.</p>
        )}
        {regionBiomes.map(([region, own]) => (
          <BiomeRow
            key={region}
            label={`In ${region}`}
            value={own}
            none="None"
            onChange={(to) => edit({ tool: "fields", set: { regions: { [region]: { biome: to ?? null } } } })}
          />
        ))}
      </div>
      {Object.keys(biomes).length > 0 && (
        <ul className="rules" aria-label="The map’s own biomes">
          {Object.entries(biomes).map(([name, entry]) => (
            <BiomeCard
              key={name}
              name={name}
              saved={entry}
              isOpen={name === open}
              onToggle={() => setOpen(name === open ? undefined : name)}
            />
          ))}
        </ul>
      )}
    </Section>
  );
}
