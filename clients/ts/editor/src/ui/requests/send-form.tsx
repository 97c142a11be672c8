import { Clipboard } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { copy } from "../../intents/clipboard.ts";
import { rounded } from "../../state/numbers.ts";
import { asText } from "../../state/requests.ts";
import { isUnsaved } from "../../state/status.ts";
import type { RequestTarget } from "../../state/workspace.ts";
import { useEditor, useSettings, useStatus, useWorkspace } from "../context.ts";
import { useSubmission } from "../forms/answers.ts";
import { FormDialog } from "../forms/form-dialog.tsx";
import { useSample } from "../menus/sample.ts";
import { describeSample } from "../wording.ts";
import { AgentNote } from "./agent-note.tsx";

/** The daemon's limit. */
const LONGEST_WORDS = 4000;

export function SendForm() {
  const requestTarget = useWorkspace((workspace) => workspace.requestTarget);
  return requestTarget && <Fields {...requestTarget} />;
}

function Fields({ point, prop, words: start = "" }: RequestTarget) {
  const { session, view, stores } = useEditor();
  const map = useStatus((status) => status.map ?? "");
  const unsaved = useStatus(isUnsaved);
  const isHeard = useStatus(({ agents }) => agents.length > 0);
  const draft = useSettings((settings) => settings.draft);
  const [words, setWords] = useState(start);
  const [picture] = useState(() => view()?.picture(point));
  const sample = useSample(point);
  const header = sample && describeSample(sample);
  const request = { words: words.trim(), at: [rounded(point.x, 2), rounded(point.z, 2)], header, prop };
  const submission = useSubmission(request, async (asked) =>
    session.current?.requests.send({ ...asked, picture: picture?.split(",")[1] }),
  );
  const off = request.words === "";
  const sendOnEnter = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (!off && !submission.isBusy) void submission.submit();
  };
  const text = asText({ ...request, map, header: header ?? "", draft: unsaved ? draft : undefined });
  return (
    <FormDialog
      title="Send to agent"
      picture={
        <figure className="sketch snapshot">
          {picture && <img src={picture} alt="Your view, with the spot marked" />}
          <figcaption>
            <b>{prop ?? map}</b> at {request.at.join(", ")}
            <br />
            {header ?? "…"}
          </figcaption>
        </figure>
      }
      problem={submission.refusal}
      aside={
        !isHeard && (
          <button
            type="button"
            className="button"
            disabled={off}
            onClick={() => copy(text, stores.notify, "the request")}
          >
            <Clipboard size={14} />
            Copy as text
          </button>
        )
      }
      action={{ label: "Send", off, ...submission }}
    >
      <textarea
        className="words"
        aria-label="What you want"
        placeholder={prop ? "Put a fence round this…" : "Make this a pond…"}
        rows={4}
        maxLength={LONGEST_WORDS}
        value={words}
        onFocus={({ target }) => target.setSelectionRange(words.length, words.length)}
        onChange={({ target }) => setWords(target.value)}
        onKeyDown={sendOnEnter}
      />
      <p className="note">
        {unsaved
          ? "The agent sees your unsaved edits, and its own join them for you to save."
          : "The agent’s edits are saved as it makes them."}{" "}
        You can undo them all in one step.
      </p>
      <AgentNote />
    </FormDialog>
  );
}
