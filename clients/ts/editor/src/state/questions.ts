import type { WorkspaceStore } from "./workspace.ts";

/** Asks a question, and gives the label that was pressed, or undefined for Cancel. */
export function ask<Label extends string>(
  workspace: WorkspaceStore,
  { title, detail, labels }: { title: string; detail: string; labels: readonly Label[] },
): Promise<Label | undefined> {
  return new Promise((resolve) => {
    const question = {
      title,
      detail,
      answers: labels.map((label) => ({ label, run: () => resolve(label) })),
    };
    workspace.setState({ question });
    // An answer runs before the dialog closes.
    const stop = workspace.subscribe((now) => {
      if (now.question === question) return;
      stop();
      resolve(undefined);
    });
  });
}
