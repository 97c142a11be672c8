import { Popover } from "radix-ui";
import { useRef } from "react";
import type { AgentRequest } from "../../state/requests.ts";
import type { Pixel } from "../../state/workspace.ts";
import { useStatus, useViewInfo } from "../context.ts";
import { useBackToGround } from "../controls/back-to-ground.ts";
import { AgentNote } from "./agent-note.tsx";
import { RequestActions, Standing, standingOf } from "./request-parts.tsx";

/** Each request, on its spot. */
export function Pins() {
  const pins = useViewInfo((viewInfo) => viewInfo.pins);
  const requests = useStatus((status) => status.requests);
  return (
    <div className="labels">
      {pins.map(({ id, ...pixel }) => {
        const request = requests.find((it) => it.id === id);
        return request && <Pin key={id} request={request} {...pixel} />;
      })}
    </div>
  );
}

function Pin({ request, x, y }: { request: AgentRequest } & Pixel) {
  const backToGround = useBackToGround();
  const card = useRef<HTMLDivElement>(null);
  // Not its first button, which would be Undo, or one whose tip takes the first Escape.
  const focusCard = (event: Event) => {
    event.preventDefault();
    card.current?.focus();
  };
  const { id, words, answer, creator, prop, state } = request;
  const { is, Icon, text } = standingOf(request);
  return (
    <Popover.Root>
      <Popover.Trigger
        className="pin"
        data-is={is}
        aria-label={`Request ${id}: ${text}`}
        style={{ translate: `${x}px ${y}px` }}
      >
        <Icon size={13} />
        <span className="clipped">{is === "undone" ? words : (answer ?? words)}</span>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          ref={card}
          className="popover request-card"
          aria-label={`Request ${id}`}
          side="top"
          sideOffset={6}
          collisionPadding={8}
          onOpenAutoFocus={focusCard}
          onCloseAutoFocus={backToGround}
        >
          <small className="muted clipped">
            Request {id}, from {creator}
            {prop && `, about ${prop}`}
          </small>
          <p className="spoken">{words}</p>
          <Standing request={request} />
          {state === "waiting" && <AgentNote />}
          <div className="entry-line">
            <RequestActions request={request} />
          </div>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
