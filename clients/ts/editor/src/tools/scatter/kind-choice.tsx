import type { Field } from "../../state/setting.ts";
import { NameSelect } from "../../ui/controls/name-select.tsx";
import { useKinds } from "../../ui/land/kinds.ts";

export function KindChoice({ field }: { field: Field<string | undefined> }) {
  const names = useKinds().map(({ name }) => name);
  return (
    <div className="row">
      <span>Kind</span>
      <NameSelect label="Kind" names={names} value={field.value} none="Whole families" onChange={field.set} />
    </div>
  );
}
