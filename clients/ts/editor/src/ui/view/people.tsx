import { useShallow } from "zustand/shallow";
import { useEditor, useStatus } from "../context.ts";
import { Avatar } from "../controls/avatar.tsx";
import { Tip } from "../controls/tip.tsx";

const MOST_SHOWN = 5;
const ROUND_THEM_METRES = 12;

/** Everyone else who has this map open. A press takes the camera to their cursor. */
export function People() {
  const { stores, view } = useEditor();
  const actors = useStatus(useShallow(({ peers }) => [...new Set(peers.map(({ actor }) => actor))]));
  if (actors.length === 0) return null;
  const goTo = (actor: string) => {
    const at = stores.status.getState().peers.find((peer) => peer.actor === actor && peer.at)?.at;
    if (at)
      view()?.framing.area([-1, 1].map((side) => at.map((metres) => metres + side * ROUND_THEM_METRES)));
    else stores.notify(`“${actor}” is not pointing at the ground just now.`);
  };
  return (
    <div className="view-bar">
      {actors.slice(0, MOST_SHOWN).map((actor) => (
        <Tip key={actor} text={actor}>
          <button
            type="button"
            className="icon-button"
            aria-label={`Go to ${actor}`}
            onClick={() => goTo(actor)}
          >
            <Avatar actor={actor} />
          </button>
        </Tip>
      ))}
      {actors.length > MOST_SHOWN && <span className="muted">+{actors.length - MOST_SHOWN}</span>}
    </div>
  );
}
