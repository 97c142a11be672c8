import type { SpotAction } from "../../state/hand.ts";
import { useEditor, useHand } from "../context.ts";
import { Section } from "../controls/section.tsx";
import { SPOT_ACTIONS } from "./spot-actions.ts";

/** The ground's menu, for a screen that has no right click: choose the action, then tap the spot. */
export function SpotSection() {
  const { hand } = useEditor();
  const tapAction = useHand((held) => held.tapAction);
  return (
    <Section id="spot" title="At a spot" className="touch-only">
      <div className="spot-actions">
        {(Object.keys(SPOT_ACTIONS) as SpotAction[]).map((action) => {
          const { label, Icon } = SPOT_ACTIONS[action];
          return (
            <button
              key={action}
              type="button"
              className="button"
              aria-pressed={tapAction === action}
              onClick={() => hand.setTapAction(tapAction === action ? undefined : action)}
            >
              <Icon size={14} />
              {label}
            </button>
          );
        })}
      </div>
    </Section>
  );
}
