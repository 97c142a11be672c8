import type { Requirement } from "@spawnite/client";
import { ChevronDown, CircleCheck, CircleDashed, CircleX, ScanSearch, Trash } from "lucide-react";
import { useId } from "react";
import { sentence } from "../../state/stores.ts";
import { useEditor, useStatus, useWorkspace } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { TextField } from "../controls/text-field.tsx";
import { kindText, showRequirement } from "./actions.ts";
import { RequirementFields } from "./requirement-fields.tsx";

const ICONS = { Holds: CircleCheck, Fails: CircleX, "Not checked": CircleDashed };

const reveal = (body: HTMLElement | null) => body?.parentElement?.scrollIntoView({ block: "nearest" });

export function RequirementRow({ name, requirement }: { name: string; requirement: Requirement }) {
  const editor = useEditor();
  const { requirements } = editor;
  const problem = useStatus((status) => status.verdictsProblem);
  const verdict = useStatus((status) => (problem ? undefined : status.verdicts.get(name)));
  const isOpen = useWorkspace(({ chosenRequirement }) => chosenRequirement === name);
  const id = useId();
  const state = verdict ? (verdict.holds ? "Holds" : "Fails") : "Not checked";
  const Icon = ICONS[state];
  return (
    <li className="requirement" aria-label={name} data-state={state}>
      <button
        type="button"
        className="requirement-summary"
        aria-expanded={isOpen}
        onClick={() => (isOpen ? requirements.choose(undefined) : showRequirement(editor, name))}
      >
        <Icon size={16} role="img" aria-label={state} />
        <b className="clipped">{name}</b>
        <ChevronDown size={12} />
        <span>{verdict ? sentence(verdict.text) : problem ? state : "Checking…"}</span>
      </button>
      {isOpen && (
        <div className="requirement-body" ref={reveal}>
          <div className="requirement-kind">
            <h3>{kindText(requirement)}</h3>
            <IconButton
              label={`Show ${name}`}
              Icon={ScanSearch}
              onClick={() => showRequirement(editor, name)}
            />
            <IconButton label={`Remove ${name}`} Icon={Trash} onClick={() => requirements.remove(name)} />
          </div>
          {requirement.note && <p className="note">{requirement.note}</p>}
          <RequirementFields
            requirement={requirement}
            onChange={(path, value) => requirements.change(name, path, value)}
          />
          <div className="row">
            <label htmlFor={id}>Name</label>
            <div className="field wide">
              <TextField id={id} value={name} onChange={(newName) => requirements.rename(name, newName)} />
            </div>
          </div>
        </div>
      )}
    </li>
  );
}
