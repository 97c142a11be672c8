import { Ban, Check, Clock, LoaderCircle, type LucideIcon, TriangleAlert, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { copy } from "../../intents/clipboard.ts";
import { type AgentRequest, asText, hasWork, isOpen } from "../../state/requests.ts";
import { useEditor } from "../context.ts";

/** How a request stands, in a word for the styles and in a phrase for the user. */
export function standingOf(request: AgentRequest): { is: string; Icon: LucideIcon; text: string } {
  const { state, agent, edits } = request;
  if (!isOpen(request) && edits.length > 0 && !hasWork(request))
    return { is: "undone", Icon: Undo2, text: "Undone" };
  const [Icon, text] = (
    {
      waiting: [Clock, "Waiting for an agent"],
      taken: [LoaderCircle, `${agent} is working`],
      answered: [Check, `Done by ${agent}`],
      declined: [TriangleAlert, `${agent} could not do it`],
      cancelled: [Ban, "Cancelled"],
    } as const
  )[state];
  return { is: state, Icon, text };
}

export function Standing({ request }: { request: AgentRequest }) {
  const { is, Icon, text } = standingOf(request);
  const count = request.edits.filter(({ undone }) => !undone).length;
  return (
    <div className="standing" data-is={is}>
      <div>
        <Icon size={13} />
        <b className="clipped">{text}</b>
        {count > 0 && <small className="muted apart">{count === 1 ? "1 edit" : `${count} edits`}</small>}
      </div>
      {request.answer && <p className="spoken">{request.answer}</p>}
    </div>
  );
}

export function RequestActions({ request }: { request: AgentRequest }) {
  const { session, stores } = useEditor();
  const { state } = request;
  const action = (label: string, run: () => void): ReactNode => (
    <button type="button" className="link" aria-label={`${label}: request ${request.id}`} onClick={run}>
      {label}
    </button>
  );
  const requests = () => session.current?.requests;
  return (
    <>
      {!isOpen(request) && hasWork(request) && action("Undo", () => requests()?.reverse("undo", request))}
      {!isOpen(request) && request.redoable && action("Redo", () => requests()?.reverse("redo", request))}
      {state === "waiting" &&
        action("Copy as text", () => copy(asText(request), stores.notify, "the request"))}
      {state !== "waiting" && action("Send again", () => requests()?.act("reopen", request))}
      {isOpen(request)
        ? action("Cancel", () => requests()?.act("cancel", request))
        : action("Dismiss", () => requests()?.dismiss(request))}
    </>
  );
}
