import { useStatus } from "../context.ts";
import { NameSelect } from "../controls/name-select.tsx";

interface Props {
  label: string;
  value: string | undefined;
  /** What the choice of no material reads. Left out, one must be chosen. */
  none?: string;
  onChange(name: string | undefined): void;
}

export function MaterialRow({ label, value, none, onChange }: Props) {
  const names = useStatus((status) => status.materials).map(({ name }) => name);
  return (
    <div className="row">
      <span>{label}</span>
      <NameSelect label={label} names={names} value={value} none={none} onChange={onChange} />
    </div>
  );
}
