import { RotateCcw, Search } from "lucide-react";
import { hasUnfinishedCourse } from "../../state/courses.ts";
import { hasProblem, isUnsaved, parkedDraft, type Status } from "../../state/status.ts";
import { useCourses, useEditor, useSettings, useStatus } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { useStepNames } from "../controls/step-names.ts";
import { Tip } from "../controls/tip.tsx";
import { shortcut } from "../wording.ts";
import { FirstMapOffer } from "./first-map-offer.tsx";
import { MapPicker } from "./map-picker.tsx";
import { RecoveryActions } from "./recovery-actions.tsx";
import { STEPS } from "./steps.ts";

/** "Saved" is said only once it is known that the file holds everything. */
function conditionOf(status: Status, draftName: string, isUnfinished: boolean) {
  if (status.deleted) return "Deleted";
  if (status.connection === "reconnecting" || status.stalled) return "Offline";
  if (!status.ready && !status.problem) return "";
  if (isUnsaved(status)) return "Unsaved";
  if (isUnfinished) return "Unfinished";
  if (parkedDraft(status, draftName)) return "Parked";
  if (hasProblem(status, "file-invalid") || hasProblem(status, "file-missing")) return "Bad file";
  return status.ready && status.otherDrafts ? "Saved" : "";
}

export function Header() {
  const { session, stores, undo } = useEditor();
  const draftName = useSettings((settings) => settings.draft);
  const isUnfinished = useCourses(hasUnfinishedCourse);
  const condition = useStatus((status) => conditionOf(status, draftName, isUnfinished));
  const unsaved = useStatus(isUnsaved);
  const stepNames = useStepNames();
  return (
    <header className="header">
      <div className="header-row">
        <MapPicker />
        <span className="condition" data-condition={condition} role="status">
          {condition}
        </span>
        <div className="phone-only">
          <IconButton
            label="Search"
            Icon={Search}
            onClick={() => stores.workspace.setState({ form: "palette" })}
          />
        </div>
        {STEPS.map(({ step, ...look }) => (
          <IconButton
            key={step}
            {...look}
            tip={stepNames[step] ? `${look.label}: ${stepNames[step]}` : `Nothing to ${step}`}
            off={!stepNames[step]}
            onClick={() => undo.reverse(step)}
          />
        ))}
        <IconButton
          label="Reset"
          Icon={RotateCcw}
          tip={unsaved ? "Reset: drop the unsaved edits" : "No unsaved edits to reset"}
          off={!unsaved}
          onClick={() => session.current?.drafting.drop("reset")}
        />
        <Tip text={unsaved ? "Write the edits to the map’s file" : "Nothing to save"} keys={shortcut("S")}>
          <button
            type="button"
            className="button primary"
            aria-disabled={!unsaved}
            onClick={() => session.current?.drafting.save()}
          >
            Save
          </button>
        </Tip>
      </div>
      <RecoveryActions />
      <FirstMapOffer />
    </header>
  );
}
