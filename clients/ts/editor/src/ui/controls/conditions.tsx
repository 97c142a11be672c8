import { Plus, X } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { METRES, type Range } from "../../state/numbers.ts";
import type { ConditionSet } from "../../state/status.ts";
import { useStatus } from "../context.ts";
import { IconButton } from "./icon-button.tsx";
import { MenuList } from "./menu-parts.tsx";
import { NameSelect } from "./name-select.tsx";
import { NumberField } from "./number-field.tsx";

export type { ConditionSet };

type Key = keyof ConditionSet;

const DEGREES: Range = { min: 0, max: 90, step: 1 };
const DISTANCE: Range = { min: 0, max: 10_000, step: 0.1 };
const PATCH: Range = { min: 0.1, max: 10_000, step: 1 };
const THRESHOLD: Range = { min: -1, max: 1, step: 0.05 };

const MEASURES = {
  above: { label: "Higher than", unit: "m", range: METRES, fresh: 5 },
  below: { label: "Lower than", unit: "m", range: METRES, fresh: 5 },
  steeperThan: { label: "Steeper than", unit: "°", range: DEGREES, fresh: 30 },
  flatterThan: { label: "Flatter than", unit: "°", range: DEGREES, fresh: 15 },
  deeperThan: { label: "Deeper than", unit: "m", range: DISTANCE, fresh: 0 },
  shallowerThan: { label: "Shallower than", unit: "m", range: DISTANCE, fresh: 1 },
  shoreWithin: { label: "Shore within", unit: "m", range: DISTANCE, fresh: 2 },
};
const MEASURED = Object.keys(MEASURES) as (keyof typeof MEASURES)[];

/** The conditions in a few words, or nothing if there are none. */
export function describeConditions(set: ConditionSet): string {
  const measured = MEASURED.filter((key) => set[key] !== undefined).map((key) => {
    const { label, unit } = MEASURES[key];
    return `${label.toLowerCase()} ${set[key]}${unit === "m" ? " m" : unit}`;
  });
  const { region, noise, material } = set;
  const others = [region && `in ${region}`, noise && "in patches", material && `on ${material}`];
  return [...measured, ...others].filter(Boolean).join(", ");
}

interface Props {
  value: ConditionSet;
  onChange(value: ConditionSet): void;
  /** A number is being dragged or nudged. `onChange` follows. */
  onDrag?(value: ConditionSet): void;
  /** Offers `material`, which a mask takes and a rule does not. */
  withMaterial?: boolean;
}

/** Conditions on the ground, all of which must hold. Other keys of the value are kept. */
export function Conditions({ value, onChange, onDrag, withMaterial }: Props) {
  const regions = useStatus((status) => status.regions).map(({ name }) => name);
  const materials = useStatus((status) => status.materials).map(({ name }) => name);
  const { region, noise, material } = value;
  const number = (changed: (to: number) => ConditionSet) => ({
    onChange: (to: number) => onChange({ ...value, ...changed(to) }),
    onDrag: (to: number) => onDrag?.({ ...value, ...changed(to) }),
  });
  const line = (key: Key, label: string, control: ReactNode) => {
    const { [key]: _, ...rest } = value;
    return (
      <div key={key} className="condition-line">
        <div>{control}</div>
        <IconButton label={`Remove “${label}”`} Icon={X} onClick={() => onChange(rest)} />
      </div>
    );
  };
  const named = (key: "region" | "material", label: string, names: string[]) =>
    line(
      key,
      label,
      <div className="row">
        <span>{label}</span>
        <NameSelect
          label={label}
          names={names}
          value={value[key]}
          onChange={(name) => onChange({ ...value, [key]: name })}
        />
      </div>,
    );
  const offers: [Key, string, ConditionSet[Key]][] = [
    ...MEASURED.map((key): [Key, string, number] => [key, MEASURES[key].label, MEASURES[key].fresh]),
    ["region", "In region", regions[0]],
    ["noise", "In patches", { scale: 20 }],
    ["material", "On material", withMaterial ? materials[0] : undefined],
  ];
  const open = offers.filter(([key, , fresh]) => value[key] === undefined && fresh !== undefined);

  return (
    <div className="conditions">
      {MEASURED.filter((key) => value[key] !== undefined).map((key) => {
        const { label, unit, range } = MEASURES[key];
        const field = { label, unit, range, value: value[key], ...number((to) => ({ [key]: to })) };
        return line(key, label, <NumberField {...field} />);
      })}
      {region !== undefined && named("region", "In region", regions)}
      {noise &&
        line(
          "noise",
          "In patches",
          <>
            <NumberField
              label="In patches of"
              unit="m"
              range={PATCH}
              value={noise.scale}
              {...number((scale) => ({ noise: { ...noise, scale } }))}
            />
            <NumberField
              label="Sparseness"
              range={THRESHOLD}
              value={noise.above ?? 0}
              {...number((above) => ({ noise: { ...noise, above } }))}
            />
          </>,
        )}
      {withMaterial && material !== undefined && named("material", "On material", materials)}
      {open.length > 0 && (
        <DropdownMenu.Root modal={false}>
          <DropdownMenu.Trigger className="link with-icon">
            <Plus size={12} />
            Add a condition
          </DropdownMenu.Trigger>
          <MenuList align="start">
            {open.map(([key, label, fresh]) => (
              <DropdownMenu.Item
                key={key}
                className="menu-item"
                onSelect={() => onChange({ ...value, [key]: fresh })}
              >
                {label}
              </DropdownMenu.Item>
            ))}
          </MenuList>
        </DropdownMenu.Root>
      )}
    </div>
  );
}
