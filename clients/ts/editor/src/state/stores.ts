import { createBrushStore } from "./brush.ts";
import { createCoursesStore } from "./courses.ts";
import { createHandStore } from "./hand.ts";
import { createModifiersStore } from "./modifiers.ts";
import { createSettingsStore } from "./settings.ts";
import { createStatusStore } from "./status.ts";
import { createViewInfoStore } from "./view-info.ts";
import { createWorkspaceStore } from "./workspace.ts";

export type Stores = ReturnType<typeof createStores>;

const EDITS = "edits";

export function createStores() {
  const workspace = createWorkspaceStore();
  return {
    brush: createBrushStore(),
    courses: createCoursesStore(),
    hand: createHandStore(),
    modifiers: createModifiersStore(),
    settings: createSettingsStore(),
    viewInfo: createViewInfoStore(),
    status: createStatusStore(),
    workspace,
    /** Shows a passing message. The daemon's begin in lower case. */
    notify(text: string): void {
      workspace.setState({ notice: { text: sentence(text) } });
    },
    /** Says why something was not done, until it is tried again. A field gives its label as the `subject`. */
    refuse(text: string, subject = EDITS): void {
      workspace.setState({ notice: { text: sentence(text), refuses: subject } });
    },
    clearRefusal(subject = EDITS): void {
      if (workspace.getState().notice?.refuses === subject) workspace.setState({ notice: undefined });
    },
  };
}

/** Begins with a capital, unless it begins with a path or a file's name, and ends with a stop. */
export function sentence(text: string): string {
  const capitalised = text.replace(
    /^[a-z]+(?=[ :,]|$)/,
    (word) => word.charAt(0).toUpperCase() + word.slice(1),
  );
  return /[.?!]$/.test(text) ? capitalised : `${capitalised}.`;
}
