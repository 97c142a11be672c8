import { TriangleAlert, X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useId, useRef } from "react";
import { sentence } from "../../state/stores.ts";
import { useEditor } from "../context.ts";
import { useBackToGround } from "../controls/back-to-ground.ts";
import { FieldProblem } from "../controls/field-problem.tsx";

interface Props {
  title: string;
  /** At the left of the fields. */
  picture?: ReactNode;
  /** It covers only the sidebar, and leaves the view clear. */
  isBesideView?: boolean;
  /** A refusal that is about no one field. */
  problem: string | undefined;
  /** At the left of the buttons. */
  aside?: ReactNode;
  /** The label of the button that closes it. */
  leave?: string;
  action: { label: string; destroys?: boolean; off?: boolean; isBusy: boolean; submit(): void };
  children: ReactNode;
}

export function FormDialog(props: Props) {
  const { title, picture, isBesideView, problem, aside, leave = "Cancel", action, children } = props;
  const { workspace } = useEditor().stores;
  const backToGround = useBackToGround();
  const id = useId();
  const fields = useRef<HTMLDivElement>(null);
  const isOff = action.off || action.isBusy;
  const focusFirst = (event: Event) => {
    const first = fields.current?.querySelector<HTMLElement>(
      "input, textarea, [role=radio][aria-checked=true]",
    );
    if (!first) return;
    event.preventDefault();
    first.focus();
  };
  return (
    <Dialog.Root open onOpenChange={() => action.isBusy || workspace.setState({ form: undefined })}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" data-beside-view={isBesideView} />
        <Dialog.Content
          className="dialog form"
          data-beside-view={isBesideView}
          aria-describedby={undefined}
          onOpenAutoFocus={focusFirst}
          onCloseAutoFocus={backToGround}
          // A stray click should not lose what was typed.
          onInteractOutside={(event) => event.preventDefault()}
        >
          <div className="dialog-header">
            <Dialog.Title className="clipped">{title}</Dialog.Title>
            <Dialog.Close className="icon-button" aria-label="Close">
              <X size={16} />
            </Dialog.Close>
          </div>
          <div className="form-body">
            {picture}
            <div ref={fields} className="form-fields">
              {children}
              <FieldProblem id={id} problem={problem} />
            </div>
          </div>
          <div className="buttons form-footer">
            {aside && <div className="form-aside">{aside}</div>}
            <Dialog.Close className="button" disabled={action.isBusy}>
              {leave}
            </Dialog.Close>
            <button
              type="button"
              className={`button ${action.destroys ? "danger" : "primary"}`}
              aria-disabled={isOff}
              onClick={isOff ? undefined : action.submit}
            >
              {action.isBusy ? "Working…" : action.label}
            </button>
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** What the user should know before going ahead. */
export function WarningList({ lines }: { lines: readonly string[] }) {
  if (lines.length === 0) return null;
  return (
    <div className="caution" role="alert">
      <TriangleAlert size={14} />
      <div>
        {lines.map((line) => (
          <p key={line}>{sentence(line)}</p>
        ))}
      </div>
    </div>
  );
}
