import { Check, ChevronDown } from "lucide-react";
import { Select } from "radix-ui";

interface Props {
  label: string;
  names: readonly string[];
  value: string | undefined;
  /** The first choice, which is no name. Left out, a name must be chosen. */
  none?: string;
  /** How a name reads, if not as it is. */
  textOf?(name: string): string;
  onChange(name: string | undefined): void;
}

/** Chooses one of the user's own names, or none. */
export function NameSelect({ label, names: known, value, none, textOf = String, onChange }: Props) {
  // A name that has gone from the map still shows, so that it can be seen and changed.
  const names = value === undefined || known.includes(value) ? known : [...known, value];
  // By index, since a name may be any text and Radix keeps the empty one for itself.
  const index = value === undefined ? -1 : names.indexOf(value);
  return (
    <Select.Root value={String(index)} onValueChange={(picked) => onChange(names[Number(picked)])}>
      <Select.Trigger className="select" aria-label={label}>
        <span className="clipped">
          <Select.Value />
        </span>
        <ChevronDown size={12} />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content className="menu" position="popper" sideOffset={4} collisionPadding={8}>
          <Select.Viewport>
            {none !== undefined && <Choice index={-1} name={none} />}
            {names.map((name, at) => (
              <Choice key={name} index={at} name={textOf(name)} />
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}

function Choice({ index, name }: { index: number; name: string }) {
  return (
    <Select.Item className="menu-item checkable" value={String(index)}>
      <Select.ItemIndicator className="menu-check">
        <Check size={14} />
      </Select.ItemIndicator>
      <Select.ItemText>{name}</Select.ItemText>
    </Select.Item>
  );
}
