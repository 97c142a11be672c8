import { Eye } from "lucide-react";
import { useEffect, useState } from "react";
import { type ConditionSet, isEmpty } from "../../state/conditions.ts";
import { ConditionList, type ConditionListProps } from "./condition-list.tsx";
import { useShownMask } from "./shown-mask.ts";
import { Tip } from "./tip.tsx";

export { describeConditions } from "./measures.ts";

/** How long the ground stays tinted after a change. */
const LINGER_MS = 2500;

/** Conditions on the ground, all of which must hold. The ground shows them while they are adjusted. */
export function Conditions({ value, onChange, onDrag, withMaterial }: ConditionListProps) {
  const [isPinned, setPinned] = useState(false);
  const [isPointedAt, setPointedAt] = useState(false);
  const [changed, setChanged] = useState<ConditionSet>();
  useEffect(() => {
    const timer = changed && setTimeout(() => setChanged(undefined), LINGER_MS);
    return () => clearTimeout(timer);
  }, [changed]);
  const hasAny = !isEmpty(value);
  useShownMask(hasAny && (isPinned || isPointedAt || changed) ? value : undefined);
  const showing = (pass: typeof onDrag) => (to: ConditionSet) => {
    setChanged(to);
    pass(to);
  };
  return (
    <div
      className="conditions"
      onPointerEnter={() => setPointedAt(true)}
      onPointerLeave={() => setPointedAt(false)}
    >
      <ConditionList
        value={value}
        withMaterial={withMaterial}
        onChange={showing(onChange)}
        onDrag={showing(onDrag)}
      >
        {hasAny && (
          <Tip text="Keep showing it on the ground">
            <button
              type="button"
              className="icon-button pin-mask"
              aria-label="Show on the ground"
              aria-pressed={isPinned}
              onClick={() => setPinned(!isPinned)}
            >
              <Eye size={14} />
            </button>
          </Tip>
        )}
      </ConditionList>
    </div>
  );
}
