import { useShallow } from "zustand/shallow";
import { useEditor, useStatus } from "../context.ts";
import { Entry } from "../controls/entry.tsx";
import { Section } from "../controls/section.tsx";
import { RequestActions, Standing } from "./request-parts.tsx";

const ROUND_IT_METRES = 10;

/** This map's requests, newest first, those out of sight too. */
export function RequestsSection() {
  const { view } = useEditor();
  const requests = useStatus(useShallow(({ requests, map }) => requests.filter((it) => it.map === map)));
  if (requests.length === 0) return null;
  const show = (at: number[]) =>
    view()?.framing.area([-1, 1].map((side) => at.map((metres) => metres + side * ROUND_IT_METRES)));
  return (
    <Section id="requests" title="Sent to an agent" className="other-drafts">
      <ul className="list">
        {requests.toReversed().map((request) => (
          <Entry
            key={request.id}
            actor={request.creator}
            time={request.sent}
            text={request.words}
            detail={<Standing request={request} />}
          >
            <button
              type="button"
              className="link"
              aria-label={`Show request ${request.id}`}
              onClick={() => show(request.at)}
            >
              Show
            </button>
            <RequestActions request={request} />
          </Entry>
        ))}
      </ul>
    </Section>
  );
}
