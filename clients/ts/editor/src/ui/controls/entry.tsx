import type { MouseEvent, ReactNode } from "react";
import { Avatar } from "./avatar.tsx";

interface Props {
  actor: string;
  isMine?: boolean;
  time: string;
  text: string;
  struck?: boolean;
  /** Under the text. */
  detail?: ReactNode;
  /** What can be done with it. */
  children: ReactNode;
}

function when(time: string): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, { timeStyle: "short", dateStyle: isToday ? undefined : "medium" });
}

/** An action changes the list, so a double click's second press would land on another. */
function ignoreRepeat(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

/** One commit, draft or request: who, when and what. */
export function Entry({ actor, isMine, time, text, struck, detail, children }: Props) {
  return (
    <li className="entry">
      <Avatar actor={actor} />
      <div className="entry-line">
        <b className="clipped">{actor}</b>
        {isMine && <small className="muted">you</small>}
        <time className="muted apart" dateTime={time}>
          {when(time)}
        </time>
      </div>
      <p>{struck ? <s>{text}</s> : text}</p>
      {detail}
      <div className="entry-line" onClickCapture={ignoreRepeat}>
        {children}
      </div>
    </li>
  );
}
