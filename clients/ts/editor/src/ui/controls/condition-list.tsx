import { Plus, X } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import type { ConditionSet, Threshold } from "../../state/conditions.ts";
import type { Range } from "../../state/numbers.ts";
import { useEditor, useStatus } from "../context.ts";
import { IconButton } from "./icon-button.tsx";
import { MEASURED, MEASURES, NEARNESS, SPARSENESS, TURNED } from "./measures.ts";
import { MenuCheck, MenuList } from "./menu-parts.tsx";
import { NameSelect } from "./name-select.tsx";
import { NumberField } from "./number-field.tsx";
import { ThresholdField } from "./threshold-field.tsx";

type Key = keyof ConditionSet;

const LENGTH: Range = { min: 0.1, max: 10_000, step: 1 };
const BEARING: Range = { min: -360, max: 360, step: 5 };

export interface ConditionListProps {
  value: ConditionSet;
  onChange(value: ConditionSet): void;
  /** A number is being dragged or nudged. `onChange` follows. */
  onDrag(value: ConditionSet): void;
  /** Offers `material`, which a mask takes and a rule does not. */
  withMaterial?: boolean;
  /** Beside the link that adds one. */
  children?: ReactNode;
}

/** The names that conditions can refer to. */
function useNames() {
  const nameOf = ({ name }: { name: string }) => name;
  const paths = Object.keys(useEditor().session.current?.live.file?.paths ?? {});
  return {
    paths,
    regions: useStatus(({ regions }) => regions).map(nameOf),
    materials: useStatus(({ materials }) => materials).map(nameOf),
    features: useStatus(({ features }) => features).map(nameOf),
    masks: useStatus(({ masks }) => masks),
  };
}

export function ConditionList({ value, onChange, onDrag, withMaterial, children }: ConditionListProps) {
  const { paths, regions, materials, features, masks } = useNames();
  const { facing, near, noise, material, not, any } = value;
  const set = (change: ConditionSet) => onChange({ ...value, ...change });
  const adjust = <To,>(changed: (to: To) => ConditionSet) => ({
    onChange: (to: To) => set(changed(to)),
    onDrag: (to: To) => onDrag({ ...value, ...changed(to) }),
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
  const select = (
    label: string,
    names: readonly string[],
    name: string | undefined,
    pick: (to?: string) => void,
  ) => (
    <div className="row">
      <span>{label}</span>
      <NameSelect label={label} names={names} value={name} onChange={pick} />
    </div>
  );
  const named = (key: "region" | "feature" | "mask", label: string, names: readonly string[]) =>
    value[key] !== undefined &&
    line(
      key,
      label,
      select(label, names, value[key], (name) => set({ [key]: name })),
    );
  const nearTo = (name: string | undefined) =>
    features.includes(name ?? "") ? { feature: name } : { path: name };
  const length = (key: "around" | "edgeScale", label: string) => (
    <div className="condition-option">
      <NumberField
        {...{ label, unit: "m", range: LENGTH, value: value[key] }}
        empty={{ reads: "auto", onEmptied: () => set({ [key]: undefined }) }}
        {...adjust((to: number) => ({ [key]: to }))}
      />
    </div>
  );
  const nested = (inner: ConditionSet, changed: (to: ConditionSet) => ConditionSet) => (
    <ConditionList value={inner} withMaterial={withMaterial} {...adjust(changed)} />
  );

  const landmarks = [...new Set([...features, ...paths])];
  const offers: [Key, string, ConditionSet[Key]][] = [
    ...MEASURED.map((key): [Key, string, Threshold] => [key, MEASURES[key].label, MEASURES[key].fresh]),
    ["facing", "Facing", { toward: 0 }],
    ["near", "Near", landmarks[0] && { ...nearTo(landmarks[0]), within: NEARNESS.fresh }],
    ["feature", "On feature", features[0]],
    ["region", "In region", regions[0]],
    ["mask", "In mask", masks[0]],
    ["noise", "In patches", { scale: 20 }],
    ["material", "On material", withMaterial ? materials[0] : undefined],
    ["not", "Not where", { steeperThan: MEASURES.steeperThan.fresh }],
    ["any", "Any of", [{}]],
  ];
  const open = offers.filter(([key, , fresh]) => value[key] === undefined && fresh !== undefined);
  const thresholds = [...MEASURED.map((key) => value[key]), facing?.within, near?.within, noise?.above];
  const isRough = thresholds.some((threshold) => Array.isArray(threshold) && threshold.length > 2);

  return (
    <>
      {MEASURED.map((key) => {
        const [threshold, measure] = [value[key], MEASURES[key]];
        if (threshold === undefined) return null;
        const field = adjust((to: Threshold) => ({ [key]: to }));
        return line(key, measure.label, <ThresholdField measure={measure} value={threshold} {...field} />);
      })}
      {(value.ridge ?? value.hollow ?? value.around) !== undefined && length("around", "Measured over")}
      {facing &&
        line(
          "facing",
          "Facing",
          <>
            <NumberField
              label="Facing, from north"
              unit="°"
              range={BEARING}
              value={facing.toward}
              {...adjust((toward: number) => ({ facing: { ...facing, toward } }))}
            />
            <ThresholdField
              measure={TURNED}
              value={facing.within ?? TURNED.fresh}
              {...adjust((within: Threshold) => ({ facing: { ...facing, within } }))}
            />
          </>,
        )}
      {near &&
        line(
          "near",
          "Near",
          <>
            {select("Near", landmarks, near.feature ?? near.path, (name) =>
              set({ near: { ...nearTo(name), within: near.within } }),
            )}
            <ThresholdField
              measure={NEARNESS}
              value={near.within}
              {...adjust((within: Threshold) => ({ near: { ...near, within } }))}
            />
          </>,
        )}
      {named("feature", "On feature", features)}
      {named("region", "In region", regions)}
      {named("mask", "In mask", masks)}
      {noise &&
        line(
          "noise",
          "In patches",
          <>
            <NumberField
              label="In patches of"
              unit="m"
              range={LENGTH}
              value={noise.scale}
              {...adjust((scale: number) => ({ noise: { ...noise, scale } }))}
            />
            <ThresholdField
              measure={SPARSENESS}
              value={noise.above ?? 0}
              {...adjust((above: Threshold) => ({ noise: { ...noise, above } }))}
            />
          </>,
        )}
      {material !== undefined &&
        line(
          "material",
          "On material",
          <Materials known={materials} picked={[material].flat()} onChange={(to) => set({ material: to })} />,
        )}
      {(isRough || value.edgeScale !== undefined) && length("edgeScale", "Bumps of")}
      {not &&
        line(
          "not",
          "Not where",
          <fieldset className="condition-group">
            <legend>Not where</legend>
            {nested(not, (to) => ({ not: to }))}
          </fieldset>,
        )}
      {any?.map((inner, at) => (
        <div key={at} className="condition-line">
          <fieldset className="condition-group">
            <legend>{at === 0 ? "Either" : "Or"}</legend>
            {nested(inner, (to) => ({ any: any.with(at, to) }))}
          </fieldset>
          <IconButton
            label="Remove this choice"
            Icon={X}
            onClick={() => set({ any: any.length > 1 ? any.toSpliced(at, 1) : undefined })}
          />
        </div>
      ))}
      <div className="condition-foot">
        <DropdownMenu.Root modal={false}>
          <DropdownMenu.Trigger className="link with-icon">
            <Plus size={12} />
            Add a condition
          </DropdownMenu.Trigger>
          <MenuList align="start">
            {open.map(([key, label, fresh]) => (
              <DropdownMenu.Item key={key} className="menu-item" onSelect={() => set({ [key]: fresh })}>
                {label}
              </DropdownMenu.Item>
            ))}
            {any && (
              <DropdownMenu.Item className="menu-item" onSelect={() => set({ any: [...any, {}] })}>
                Or
              </DropdownMenu.Item>
            )}
          </MenuList>
        </DropdownMenu.Root>
        {children}
      </div>
    </>
  );
}

interface MaterialsProps {
  known: string[];
  picked: string[];
  onChange(to: string | string[] | undefined): void;
}

function Materials({ known, picked, onChange }: MaterialsProps) {
  const toggle = (name: string) => {
    const names = picked.includes(name) ? picked.filter((other) => other !== name) : [...picked, name];
    onChange(names.length > 1 ? names : names[0]);
  };
  return (
    <div className="row">
      <span>On material</span>
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger className="select" aria-label="On material">
          <span className="clipped">{picked.join(", ")}</span>
        </DropdownMenu.Trigger>
        <MenuList align="start">
          {known.map((name) => (
            <DropdownMenu.CheckboxItem
              key={name}
              className="menu-item checkable"
              checked={picked.includes(name)}
              onSelect={(event) => event.preventDefault()}
              onCheckedChange={() => toggle(name)}
            >
              <MenuCheck />
              {name}
            </DropdownMenu.CheckboxItem>
          ))}
        </MenuList>
      </DropdownMenu.Root>
    </div>
  );
}
