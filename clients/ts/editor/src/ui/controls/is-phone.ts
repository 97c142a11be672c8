import { useSyncExternalStore } from "react";

/** As in phone.css. */
const NARROW = matchMedia("(max-width: 700px)");

function followWidth(changed: () => void) {
  NARROW.addEventListener("change", changed);
  return () => NARROW.removeEventListener("change", changed);
}

export function useIsPhone(): boolean {
  return useSyncExternalStore(followWidth, () => NARROW.matches);
}
