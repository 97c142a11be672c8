import type { Requirement } from "@spawnite/client";
import { ListChecks, Plus } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import { isComplete, withValue } from "../../state/requirement-fields.ts";
import { failuresOf } from "../../state/requirements.ts";
import type { Status } from "../../state/status.ts";
import { sentence } from "../../state/stores.ts";
import { useEditor, useStatus, useWorkspace } from "../context.ts";
import { Empty } from "../controls/empty.tsx";
import { ActionRows, MenuList } from "../controls/menu-parts.tsx";
import { addingActions, kindText } from "./actions.ts";
import { RequirementFields, useHasOutline } from "./requirement-fields.tsx";
import { RequirementRow } from "./requirement-row.tsx";

function tallyOf(status: Status): string {
  const { requirements, verdicts, verdictsProblem, areVerdictsStale } = status;
  const failing = failuresOf(status).length;
  if (requirements.size === 0 || verdictsProblem) return "";
  if (areVerdictsStale || verdicts.size === 0) return "Checking…";
  return failing > 0 ? `${failing} of ${requirements.size} failing` : "All hold";
}

/** The map's requirements, as this page's draft meets them. */
export function ChecksPanel() {
  const editor = useEditor();
  const isOpen = useStatus(({ ready, deleted }) => ready && !deleted);
  const requirements = useStatus((status) => status.requirements);
  const problem = useStatus((status) => status.verdictsProblem);
  const tally = useStatus(tallyOf);
  const proposed = useWorkspace((workspace) => workspace.newRequirement);
  if (!isOpen) return <div className="scroller" />;
  return (
    <>
      <div className="panel-top checks-top">
        <h2>Requirements</h2>
        <span className="muted">{tally}</span>
        <DropdownMenu.Root modal={false}>
          <DropdownMenu.Trigger className="button apart" aria-label="Add a requirement">
            <Plus size={14} />
            Add
          </DropdownMenu.Trigger>
          <MenuList align="end">
            <ActionRows actions={addingActions(editor)} />
          </MenuList>
        </DropdownMenu.Root>
      </div>
      <div className="scroller checks">
        {problem && (
          <p className="checks-problem">
            {sentence(`They could not be checked: ${problem}`)}{" "}
            <button
              type="button"
              className="link"
              onClick={() => editor.session.current?.requirementWatcher.refresh()}
            >
              Try again
            </button>
          </p>
        )}
        {proposed && <NewRequirement key={kindText(proposed)} requirement={proposed} />}
        {requirements.size > 0 && (
          <ul aria-label="Requirements">
            {Array.from(requirements, ([name, requirement]) => (
              <RequirementRow key={name} name={name} requirement={requirement} />
            ))}
          </ul>
        )}
        {requirements.size === 0 && !proposed && (
          <Empty Icon={ListChecks} title="This map has no requirements yet">
            <p>
              Add what must stay true, such as that the castle can be walked to from the spawn. It is checked
              again after every edit.
            </p>
          </Empty>
        )}
      </div>
    </>
  );
}

const focusFirst = (card: HTMLElement | null) => {
  // After the menu that led here has closed.
  const timer = setTimeout(() => card?.querySelector("button")?.focus());
  return () => clearTimeout(timer);
};

function NewRequirement({ requirement }: { requirement: Requirement }) {
  const { requirements } = useEditor();
  const [isBusy, setBusy] = useState(false);
  const isOff = !isComplete(requirement, useHasOutline()) || isBusy;
  const add = async () => {
    setBusy(true);
    await requirements.add(requirement);
    setBusy(false);
  };
  return (
    <section className="requirement" aria-label="New requirement" ref={focusFirst}>
      <div className="requirement-body">
        <h3>{kindText(requirement)}</h3>
        <RequirementFields
          requirement={requirement}
          onChange={(path, value) => requirements.propose(withValue(requirement, path, value))}
        />
        <div className="buttons">
          <button type="button" className="button" onClick={() => requirements.propose(undefined)}>
            Cancel
          </button>
          <button
            type="button"
            className="button primary"
            aria-disabled={isOff}
            onClick={isOff ? undefined : add}
          >
            Add
          </button>
        </div>
      </div>
    </section>
  );
}
