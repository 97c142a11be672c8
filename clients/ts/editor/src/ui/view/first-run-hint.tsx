import { Search, X } from "lucide-react";
import type { ReactNode } from "react";
import { useEditor, useSettings, useStatus } from "../context.ts";
import { useIsPhone } from "../controls/is-phone.ts";
import { shortcut } from "../wording.ts";

const BY_MOUSE: Record<string, ReactNode> = {
  "Look around": "Drag to move, right drag to turn, and scroll to zoom.",
  Sculpt: (
    <>
      Pick a tool under Map, and drag on the ground. <kbd>Esc</kbd> puts the tool down.
    </>
  ),
  Save: (
    <>
      <kbd>{shortcut("S")}</kbd> writes your edits to the map’s file.
    </>
  ),
  "Find anything": (
    <>
      <kbd>{shortcut("K")}</kbd> searches every tool, command and place.
    </>
  ),
};

const BY_TOUCH: Record<string, ReactNode> = {
  "Look around": "Drag, pinch or twist two fingers.",
  Sculpt: "Pick a tool under Map, then drag.",
  Save: "Tap Save to write the map’s file.",
  "Find anything": (
    <>
      Tap <Search size={13} role="img" aria-label="Search" /> for any tool or place.
    </>
  ),
};

/** Tells a newcomer how to begin. Only its button takes presses: the rest go through to the ground. */
export function FirstRunHint() {
  const { stores, canvas } = useEditor();
  const isWanted = useSettings((settings) => settings.firstRunHint);
  const ready = useStatus((status) => status.ready);
  const isPhone = useIsPhone();
  if (!isWanted || !ready) return null;
  const dismiss = () => {
    stores.settings.setState({ firstRunHint: false });
    canvas.focus();
  };
  return (
    <section className="first-run" aria-label="Getting started">
      <h2>Getting started</h2>
      <button type="button" className="icon-button" aria-label="Dismiss the hint" onClick={dismiss}>
        <X size={16} />
      </button>
      <dl>
        {Object.entries(isPhone ? BY_TOUCH : BY_MOUSE).map(([task, how]) => (
          <div key={task}>
            <dt>{task}</dt>
            <dd>{how}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
