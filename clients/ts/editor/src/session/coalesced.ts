/** Reads one at a time, however often it is asked. What it gives resolves once a later read has ended. */
export function coalesced(read: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve();
  let waiting: Promise<void> | undefined;
  return () => {
    waiting ??= last.then(() => {
      waiting = undefined;
      // The page already says when the daemon is away, and reads again at the next change.
      return read().catch(() => {});
    });
    last = waiting;
    return waiting;
  };
}
