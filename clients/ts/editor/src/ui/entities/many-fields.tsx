import type { Spot } from "@spawnite/client";
import { transformEdit } from "../../intents/selection-edits.ts";
import { COORDINATE, rounded } from "../../state/numbers.ts";
import { boxOf, middleOf } from "../../toolkit/transforms.ts";
import { useEditor } from "../context.ts";
import { NumberField } from "../controls/number-field.tsx";
import { EditedNumber } from "./edited-number.tsx";
import { GroundSwitches } from "./prop-fields.tsx";
import { useSelected } from "./selected.ts";

const TURN = { min: -360, max: 360, step: 1 };
const SCALE = { min: 0.01, max: 100, step: 0.05 };

/** A group, or several things, as one. */
export function ManyFields() {
  const { selection } = useEditor();
  const selected = useSelected();
  const box = boxOf(selected);
  if (!box) return null;
  const about = middleOf(box);
  const moveTo = (axis: number) => (to: number | null) => {
    const move = about.map((from, at) => (at === axis ? rounded((to ?? from) - from) : 0)) as Spot;
    return transformEdit(selected.entries, { move });
  };
  return (
    <>
      <div className="inspector-fields threes">
        {["x", "z"].map((label, axis) => (
          <EditedNumber
            key={label}
            label={label}
            unit="m"
            range={COORDINATE}
            value={about[axis]}
            editOf={moveTo(axis)}
          />
        ))}
      </div>
      <div className="inspector-fields threes">
        <NumberField
          label="Turn by"
          unit="°"
          range={TURN}
          value={0}
          onChange={(turn) => turn && selection.transform({ turn, about })}
        />
        <NumberField
          label="Scale by"
          unit="×"
          range={SCALE}
          value={1}
          onChange={(scale) => scale !== 1 && selection.transform({ scale, about })}
        />
      </div>
      {selected.props.length > 0 && <GroundSwitches props={selected.props} />}
    </>
  );
}
