import type { Edit } from "@spawnite/client";
import { ChevronDown, Plus, Sprout, Trash } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import { replacing } from "../../state/merge-patch.ts";
import type { BiomeEntry } from "../../state/status.ts";
import { useEditor } from "../context.ts";
import { useAdjustment } from "../controls/adjustment.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { MenuList } from "../controls/menu-parts.tsx";
import { SliderField } from "../controls/slider-field.tsx";
import { useKinds } from "./kinds.ts";
import { MaterialRow } from "./material-row.tsx";
import { RuleList } from "./rule-list.tsx";

const SHARE = { min: 0, max: 1, step: 0.01 };
const COVER = { min: 0, max: 2, step: 0.05 };
const FIRST_DENSITY = 0.3;

interface Props {
  name: string;
  saved: BiomeEntry;
  isOpen: boolean;
  onToggle(): void;
}

/** One of the map's own biomes: what it has in place of what it inherits. */
export function BiomeCard({ name, saved, isOpen, onToggle }: Props) {
  const map = useEditor().session.current;
  const kinds = useKinds();
  const [openRule, setOpenRule] = useState<number>();
  const edit = (to: BiomeEntry | undefined): Edit => ({
    tool: "fields",
    set: { ground: { biomes: { [name]: replacing(value, to) } } },
  });
  const make = async (to: BiomeEntry | undefined): Promise<void> => {
    await map?.drafting.edit(edit(to));
    await map?.statusFetcher.readGround();
  };
  const { value, onDrag, onChange } = useAdjustment<BiomeEntry>(saved, edit, make);
  const { from, base, steep, cover, rules = [], scatter = {} } = value;
  const set = (change: BiomeEntry) => void onChange({ ...value, ...change });
  const adjust = <To,>(change: (to: To) => BiomeEntry) => ({
    onDrag: (to: To) => onDrag({ ...value, ...change(to) }),
    onChange: (to: To) => set(change(to)),
  });
  const addRule = () => {
    setOpenRule(rules.length);
    set({ rules: [...rules, { noise: { scale: 20, above: [0, 0.5] }, overlay: "dirt" }] });
  };

  return (
    <li className="rule">
      <button type="button" className="rule-summary" aria-expanded={isOpen} onClick={onToggle}>
        <span className="swatch kind-icon">
          <Sprout size={16} />
        </span>
        <b className="clipped">{name}</b>{" "}
        <small className="clipped">{from ? `from ${from}` : "this map’s"}</small>
        <ChevronDown size={12} />
      </button>
      {isOpen && (
        <div className="rule-body biome-body">
          <MaterialRow label="Ground" value={base} none="Inherited" onChange={(to) => set({ base: to })} />
          <MaterialRow label="Steep" value={steep} none="Inherited" onChange={(to) => set({ steep: to })} />
          <SliderField
            label="Grass"
            range={COVER}
            value={cover ?? 1}
            {...adjust((to: number) => ({ cover: to }))}
          />
          {Object.entries(scatter).map(([kind, growth]) => (
            <SliderField
              key={kind}
              label={kind}
              range={SHARE}
              value={typeof growth === "number" ? growth : growth.density}
              {...adjust((density: number) => ({
                scatter: {
                  ...scatter,
                  [kind]: typeof growth === "number" ? density : { ...growth, density },
                },
              }))}
            />
          ))}
          <RuleList
            label={`Rules of ${name}`}
            rules={rules}
            open={openRule}
            onOpen={setOpenRule}
            {...adjust((to: typeof rules) => ({ rules: to }))}
          />
          <div className="condition-foot">
            <DropdownMenu.Root modal={false}>
              <DropdownMenu.Trigger className="link with-icon">
                <Plus size={12} />A kind
              </DropdownMenu.Trigger>
              <MenuList align="start">
                {kinds
                  .filter((kind) => !Object.hasOwn(scatter, kind.name))
                  .map((kind) => (
                    <DropdownMenu.Item
                      key={kind.name}
                      className="menu-item"
                      onSelect={() => set({ scatter: { ...scatter, [kind.name]: FIRST_DENSITY } })}
                    >
                      {kind.name}
                    </DropdownMenu.Item>
                  ))}
              </MenuList>
            </DropdownMenu.Root>
            <button type="button" className="link with-icon" onClick={addRule}>
              <Plus size={12} />A rule
            </button>
            <IconButton label="Remove the biome" Icon={Trash} onClick={() => void make(undefined)} />
          </div>
        </div>
      )}
    </li>
  );
}
