import type { LucideIcon } from "lucide-react";

/** Something to do, described once for its menu or button and for the palette. */
export interface Action {
  label: string;
  Icon: LucideIcon;
  keys?: string;
  /** What it would act on, or how. */
  aside?: string;
  /** Why it does nothing now. */
  off?: string;
  run(): unknown;
}
