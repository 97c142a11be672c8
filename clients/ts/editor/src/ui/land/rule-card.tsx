import { ArrowDown, ArrowUp, ChevronDown, Trash } from "lucide-react";
import { useEffect, useRef } from "react";
import type { ConditionSet, Rule } from "../../state/status.ts";
import { useStatus } from "../context.ts";
import { Conditions, describeConditions } from "../controls/conditions.tsx";
import { IconButton } from "../controls/icon-button.tsx";
import { SliderField } from "../controls/slider-field.tsx";
import { BiomeRow } from "./biome-row.tsx";
import { MaterialRow } from "./material-row.tsx";

const BLEND = { min: 0, max: 1, step: 0.01 };

interface Props {
  rule: Rule;
  place: { at: number; of: number };
  isOpen: boolean;
  withBiome?: boolean;
  onToggle(): void;
  onDrag(rule: Rule): void;
  onChange(rule: Rule): void;
  onMove(to: number): void;
  onRemove(): void;
}

export function RuleCard(props: Props) {
  const { rule, place, isOpen, withBiome, onToggle, onDrag, onChange, onMove, onRemove } = props;
  const { material, overlay, blend = 0.5, biome, ...conditions } = rule;
  const laid = { material, overlay, blend: rule.blend, biome };
  // A rule must lay something.
  const noneBeside = (...others: unknown[]) => (others.some(Boolean) ? "None" : undefined);
  const under = (to: ConditionSet): Rule => ({ ...to, ...laid });
  const swatch = useStatus(
    ({ materials }) => materials.find(({ name }) => name === (material ?? overlay))?.swatch,
  );
  const lays = [biome && `${biome} biome`, material, overlay && `${Math.round(blend * 100)}% ${overlay}`]
    .filter(Boolean)
    .join(" with ");
  const summary = useRef<HTMLButtonElement>(null);
  // A rule that moves or is added opens in another card, which the focus follows.
  useEffect(() => {
    if (isOpen) summary.current?.focus();
  }, [isOpen]);
  return (
    <li className="rule">
      <button ref={summary} type="button" className="rule-summary" aria-expanded={isOpen} onClick={onToggle}>
        <span className="swatch" style={{ background: swatch }} data-overlay={material === undefined} />
        <b className="clipped">{lays}</b>{" "}
        <small className="clipped">{describeConditions(conditions) || "everywhere"}</small>
        <ChevronDown size={12} />
      </button>
      {isOpen && (
        <div className="rule-body">
          <MaterialRow
            label="Material"
            value={material}
            none={noneBeside(overlay, biome)}
            onChange={(to) => onChange({ ...rule, material: to, biome: undefined })}
          />
          <MaterialRow
            label="Overlay"
            value={overlay}
            none={noneBeside(material, biome)}
            onChange={(to) =>
              onChange({
                ...rule,
                biome: undefined,
                overlay: to,
                blend: to === undefined ? undefined : rule.blend,
              })
            }
          />
          {overlay !== undefined && (
            <SliderField
              label="Blend"
              range={BLEND}
              value={blend}
              onDrag={(to) => onDrag({ ...rule, blend: to })}
              onChange={(to) => onChange({ ...rule, blend: to })}
            />
          )}
          {withBiome && (
            <BiomeRow
              label="Biome"
              value={biome}
              none={noneBeside(material, overlay)}
              onChange={(to) => to && onChange({ ...conditions, biome: to })}
            />
          )}
          <Conditions
            value={conditions}
            onDrag={(to) => onDrag(under(to))}
            onChange={(to) => onChange(under(to))}
          />
          <div className="rule-actions">
            <IconButton
              label="Move the rule up"
              Icon={ArrowUp}
              off={place.at === 0}
              onClick={() => onMove(place.at - 1)}
            />
            <IconButton
              label="Move the rule down"
              Icon={ArrowDown}
              off={place.at === place.of - 1}
              onClick={() => onMove(place.at + 1)}
            />
            <IconButton label="Remove the rule" Icon={Trash} onClick={onRemove} />
          </div>
        </div>
      )}
    </li>
  );
}
