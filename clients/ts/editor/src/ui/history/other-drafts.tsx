import { useEffect } from "react";
import { useEditor, useStatus } from "../context.ts";
import { Entry } from "../controls/entry.tsx";
import { Section } from "../controls/section.tsx";

/** Unsaved work that this page does not show: other people's, and any that was left behind. */
export function OtherDrafts() {
  const { session } = useEditor();
  const drafts = useStatus((status) => status.otherDrafts);
  // Others' drafts change without any commit.
  useEffect(() => void session.current?.otherDrafts.refresh(), [session]);
  if (!drafts?.length) return null;
  return (
    <Section id="drafts" title="Unsaved elsewhere" className="other-drafts">
      <ul className="list">
        {drafts.map((draft) => {
          const { name, branch, actor, updated, unsaved, parked, abandoned } = draft;
          const text = parked ? `${unsaved?.text}, on the git branch ${branch}` : (unsaved?.text ?? "");
          return (
            <Entry key={`${branch} ${name}`} actor={actor} time={updated} text={text}>
              {abandoned || parked ? (
                <>
                  <button type="button" className="link" onClick={() => session.resume(draft)}>
                    Continue here
                  </button>
                  <button
                    type="button"
                    className="link"
                    onClick={() => session.current?.otherDrafts.discard(draft)}
                  >
                    Discard…
                  </button>
                </>
              ) : (
                <small className="muted">Open now</small>
              )}
            </Entry>
          );
        })}
      </ul>
    </Section>
  );
}
