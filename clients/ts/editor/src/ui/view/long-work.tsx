import { useEditor, useSettings, useStatus } from "../context.ts";

/** What the daemon has been at for seconds on this map. Edits may be waiting behind it. */
export function LongWork() {
  const { session } = useEditor();
  const work = useStatus((status) => status.longWork);
  const me = useSettings((settings) => settings.actor);
  // An erosion from this page has a bar of its own.
  const isEroding = useStatus(({ erosionProgress }) => erosionProgress !== undefined);
  return work
    .filter(({ actor }) => !isEroding || actor !== me)
    .map(({ id, actor, what, done }) => (
      <div key={id} className="notice tool-bar">
        <span className="clipped">
          {actor}: {what}
        </span>
        <progress aria-label={what} value={done} />
        <button
          type="button"
          className="button"
          aria-label={`Cancel: ${what}`}
          onClick={() => session.cancelWork(id)}
        >
          Cancel
        </button>
      </div>
    ));
}
