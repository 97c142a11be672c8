import type { Api } from "@spawnite/client";
import type { Stores } from "../state/stores.ts";

const BEAT_MS = 1000;
/** Counted in beats, since time that the page itself was frozen for is not the daemon's. */
const PATIENCE_BEATS = 3;
const LONG_SECONDS = 1;

/** Asks the daemon what it is working on, each second. A daemon that hangs closes no socket, so only this detects it. */
export function startHeartbeat(api: Api, { status }: Pick<Stores, "status">): void {
  let beatsUnanswered = 0;
  setInterval(async () => {
    if (beatsUnanswered++ > 0) {
      if (beatsUnanswered === PATIENCE_BEATS + 1) status.setState({ stalled: true });
      return;
    }
    // A daemon that has gone refuses at once, and the socket reports that.
    const list = await api.GET("/work").catch(() => undefined);
    beatsUnanswered = 0;
    const before = status.getState();
    const longWork = (list?.data?.work ?? []).filter(
      (it) => it.map === before.map && it.seconds > LONG_SECONDS,
    );
    if (before.stalled || longWork.length + before.longWork.length > 0)
      status.setState({ stalled: false, longWork });
  }, BEAT_MS);
}
