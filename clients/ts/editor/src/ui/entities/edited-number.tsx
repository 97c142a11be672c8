import type { Edit } from "@spawnite/client";
import { reshapeEdit } from "../../intents/features.ts";
import type { Reshape, Shape } from "../../state/features.ts";
import type { Range } from "../../state/numbers.ts";
import { useEditor } from "../context.ts";
import { useAdjustment } from "../controls/adjustment.ts";
import { NumberField } from "../controls/number-field.tsx";

interface Look {
  label: string;
  unit?: string;
  range: Range;
  value: number | undefined;
  /** What it reads while it has no value. Emptying it then gives null. */
  empty?: string;
}

interface Props extends Look {
  editOf(to: number | null): Edit;
  /** Makes the change, where that is more than sending its edit. */
  make?(to: number | null): Promise<unknown>;
}

/** A number of the map. The view follows a drag, and each finished change is one undo step. */
export function EditedNumber({ value, empty, editOf, make, ...field }: Props) {
  const { edit } = useEditor();
  const { onDrag, onChange, ...now } = useAdjustment(
    value,
    (to) => editOf(to ?? null),
    (to) => (make ? make(to ?? null) : edit(editOf(to ?? null))),
  );
  const emptied = empty === undefined ? undefined : { reads: empty, onEmptied: () => onChange(undefined) };
  return (
    <NumberField
      {...field}
      {...now}
      {...{ onDrag, onChange }}
      onCallOff={() => onDrag(value)}
      empty={emptied}
    />
  );
}

export function FeatureNumber({
  feature,
  reshape,
  ...look
}: Look & { feature: Shape; reshape(to: number | null): Reshape }) {
  const { features } = useEditor();
  return (
    <EditedNumber
      {...look}
      editOf={(to) => reshapeEdit(feature, reshape(to))}
      make={(to) => features.reshape(feature, reshape(to))}
    />
  );
}
