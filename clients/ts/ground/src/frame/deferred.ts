import type { PartContext } from "./part.ts";

/** Longer than the gap between a stroke's dabs. */
const QUIET_MS = 200;

/** Work over the whole map, put off until edits pause so that no dab pays for it. It counts as loading meanwhile. */
export class Deferred {
  readonly #context: PartContext;
  readonly #work: () => void;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #settle: (() => void) | undefined;

  constructor(context: PartContext, work: () => void) {
    [this.#context, this.#work] = [context, work];
  }

  get isPending(): boolean {
    return this.#settle !== undefined;
  }

  /** Starts the wait, or starts it again. */
  ask(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.runNow(), QUIET_MS);
    if (this.isPending) return;
    this.#context.waitFor(
      new Promise<void>((settle) => {
        this.#settle = settle;
      }),
    );
  }

  runNow(): void {
    this.cancel();
    this.#work();
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#settle?.();
    this.#settle = undefined;
  }
}
