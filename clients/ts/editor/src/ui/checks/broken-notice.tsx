import { CircleX } from "lucide-react";
import { useEffect } from "react";
import { sentence } from "../../state/stores.ts";
import { useEditor, useStatus, useWorkspace } from "../context.ts";
import { showRequirement } from "./actions.ts";

const NOTICE_MS = 10_000;
const MOST_NAMED = 4;

function listed(names: readonly string[]): string {
  const quoted = names.slice(0, MOST_NAMED).map((name) => `“${name}”`);
  const rest = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return new Intl.ListFormat("en-GB").format([...quoted, ...rest]);
}

/** Says which requirements have just stopped holding. It stands beside the edit's own message, and does not replace it. */
export function BrokenNotice() {
  const editor = useEditor();
  const { workspace } = editor.stores;
  const broken = useWorkspace((now) => now.broken);
  const [first = "", ...others] = broken?.names ?? [];
  const verdict = useStatus(({ verdicts }) => verdicts.get(first));
  useEffect(() => {
    const timer = broken && setTimeout(() => workspace.setState({ broken: undefined }), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [broken, workspace]);
  if (!broken) return null;
  const [names, isOne] = [listed(broken.names), others.length === 0];
  const show = () => {
    workspace.setState({ broken: undefined });
    showRequirement(editor, first);
  };
  return (
    <p className="notice broken">
      <CircleX size={16} />
      <span>
        <b>
          {broken.isSaved
            ? `Saved, but ${names} ${isOne ? "fails" : "fail"}.`
            : `${names} no longer ${isOne ? "holds" : "hold"}.`}
        </b>{" "}
        {isOne && verdict?.holds === false && sentence(verdict.text)}
      </span>
      <button type="button" className="button" onClick={show}>
        Show
      </button>
    </p>
  );
}
