import { useStatus } from "../context.ts";
import { NameSelect } from "../controls/name-select.tsx";

interface Props {
  label: string;
  value: string | undefined;
  /** What the choice of no biome reads. Left out, one must be chosen. */
  none?: string;
  onChange(name: string | undefined): void;
}

export function BiomeRow({ label, ...choice }: Props) {
  const names = useStatus(({ biomes }) => biomes);
  return (
    <div className="row">
      <span className="clipped">{label}</span>
      <NameSelect label={label} names={names} {...choice} />
    </div>
  );
}
