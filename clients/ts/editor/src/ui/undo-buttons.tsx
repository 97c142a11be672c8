import { Redo2, Undo2 } from "lucide-react";
import { useEditor, useStatus } from "./context.ts";
import { Tip } from "./controls/tip.tsx";

const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
const BUTTONS = [
  { step: "undo", name: "Undo", keys: `${MODIFIER} Z`, Icon: Undo2 },
  { step: "redo", name: "Redo", keys: `Shift ${MODIFIER} Z`, Icon: Redo2 },
] as const;

export function UndoButtons() {
  const { session } = useEditor();
  const usable = useStatus(({ connection, deleted }) => connection === "open" && !deleted);
  return (
    <div className="undo-buttons">
      {BUTTONS.map(({ step, name, keys, Icon }) => (
        <Tip key={step} text={name} keys={keys}>
          <button
            type="button"
            aria-label={name}
            disabled={!usable}
            onClick={() => session.current?.reverse(step)}
          >
            <Icon size={16} />
          </button>
        </Tip>
      ))}
    </div>
  );
}
