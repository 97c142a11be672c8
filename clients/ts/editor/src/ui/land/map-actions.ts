import { Download, Package, Plus, RefreshCw, RotateCcw, Scaling, Sparkles, Upload } from "lucide-react";
import type { Editor } from "../../editor.ts";
import type { Form } from "../../state/workspace.ts";
import type { Action } from "../controls/action.ts";

/** What can be done with a map as a whole, from its picker, from Land or from the palette. */
export function mapActions({ session, transfers, stores }: Editor) {
  const opens = (form: Form) => () => session.openForm(form);
  return {
    create: { label: "New map…", Icon: Plus, run: opens("create") },
    generate: { label: "Generate…", Icon: Sparkles, run: opens("generate") },
    regenerate: { label: "Regenerate…", Icon: RefreshCw, run: opens("regenerate") },
    resize: { label: "Resize…", Icon: Scaling, run: opens("resize") },
    import: { label: "Import…", Icon: Upload, run: () => transfers.choose() },
    export: { label: "Export…", Icon: Download, run: opens("export") },
    publish: { label: "Publish…", Icon: Package, run: opens("publish") },
    resetToBase: {
      label: `Reset ${stores.status.getState().map} to base…`,
      Icon: RotateCcw,
      run: () => session.askToResetToBase(),
    },
  } satisfies Record<string, Action>;
}
