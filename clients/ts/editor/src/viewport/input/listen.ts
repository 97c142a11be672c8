/** Adds listeners that `signal` removes, and calls `after` once each has run. */
export function listener(signal: AbortSignal, after: () => void) {
  return <Name extends keyof HTMLElementEventMap>(
    target: EventTarget,
    name: Name,
    handle: (event: HTMLElementEventMap[Name]) => void,
    { capture = false } = {},
  ) => {
    const both = (event: Event) => {
      handle(event as HTMLElementEventMap[Name]);
      after();
    };
    target.addEventListener(name, both, { signal, capture, passive: false });
  };
}

export type Listen = ReturnType<typeof listener>;

export function isWithin(target: EventTarget | null, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

/** What takes the keys for itself while it is open. */
export const POPUPS = "[role=menu], [role=listbox], [role=dialog], [role=alertdialog]";
