import type { Rule } from "../../state/status.ts";
import { RuleCard } from "./rule-card.tsx";

interface Props {
  label: string;
  rules: Rule[];
  /** The place of the one that is unfolded. */
  open: number | undefined;
  /** A rule may lay a biome, as only the map's own can. */
  withBiome?: boolean;
  onOpen(at: number | undefined): void;
  onDrag(rules: Rule[]): void;
  onChange(rules: Rule[]): void;
}

export function RuleList({ label, rules, open, withBiome, onOpen, onDrag, onChange }: Props) {
  const rewrite = (to: Rule[], opened: number | undefined) => {
    onOpen(opened);
    onChange(to);
  };
  if (rules.length === 0) return null;
  return (
    <ol className="rules" aria-label={label}>
      {rules.map((rule, at) => (
        <RuleCard
          key={at}
          rule={rule}
          place={{ at, of: rules.length }}
          isOpen={at === open}
          withBiome={withBiome}
          onToggle={() => onOpen(at === open ? undefined : at)}
          onDrag={(to) => onDrag(rules.with(at, to))}
          onChange={(to) => rewrite(rules.with(at, to), at)}
          onMove={(to) => rewrite(rules.toSpliced(at, 1).toSpliced(to, 0, rule), to)}
          onRemove={() => rewrite(rules.toSpliced(at, 1), undefined)}
        />
      ))}
    </ol>
  );
}
