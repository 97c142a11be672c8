import type { Api } from "@spawnite/client";
import type { Stores } from "../state/stores.ts";

const BEAT_MS = 1000;
/** Counted in beats, since time that the page itself was frozen for is not the daemon's. */
const PATIENCE_BEATS = 3;

/** Asks the daemon what it is working on, each second. A daemon that hangs closes no socket, so only this tells. */
export function startHeartbeat(api: Api, { status }: Pick<Stores, "status">): void {
  let beatsUnanswered = 0;
  setInterval(async () => {
    if (beatsUnanswered++ > 0) {
      if (beatsUnanswered === PATIENCE_BEATS + 1) status.setState({ stalled: true });
      return;
    }
    // A daemon that has gone refuses at once, and the socket tells of that.
    await api.GET("/work").catch(() => undefined);
    beatsUnanswered = 0;
    if (status.getState().stalled) status.setState({ stalled: false });
  }, BEAT_MS);
}
