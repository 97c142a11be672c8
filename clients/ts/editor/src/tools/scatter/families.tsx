import { ToggleGroup } from "radix-ui";
import { PARAMETERS } from "../../generated/parameters.ts";
import type { Field } from "../../state/setting.ts";

export const FAMILIES = PARAMETERS.scatter.family.choices;
export type Family = (typeof FAMILIES)[number];

const LABELS: Record<Family, string> = { tree: "Trees", bush: "Bushes", rock: "Rocks", tuft: "Grass" };

export function Families({ field }: { field: Field<Family[]> }) {
  const choose = (picked: string[]) => field.set(FAMILIES.filter((family) => picked.includes(family)));
  return (
    <div className="row">
      <span>Families</span>
      <ToggleGroup.Root
        className="chips"
        type="multiple"
        aria-label="Families"
        value={field.value}
        onValueChange={choose}
      >
        {FAMILIES.map((family) => (
          <ToggleGroup.Item key={family} className="chip" value={family}>
            {LABELS[family]}
          </ToggleGroup.Item>
        ))}
      </ToggleGroup.Root>
    </div>
  );
}
