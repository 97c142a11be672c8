import { AlertDialog } from "radix-ui";
import { useEditor, useWorkspace } from "../context.ts";
import { useBackToGround } from "../controls/back-to-ground.ts";

export function QuestionDialog() {
  const { workspace } = useEditor().stores;
  const question = useWorkspace((now) => now.question);
  const backToGround = useBackToGround();
  if (!question) return null;
  const { title, detail, answers } = question;
  return (
    <AlertDialog.Root open onOpenChange={() => workspace.setState({ question: undefined })}>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="backdrop" />
        <AlertDialog.Content className="dialog question" onCloseAutoFocus={backToGround}>
          <AlertDialog.Title>{title}</AlertDialog.Title>
          <AlertDialog.Description>{detail}</AlertDialog.Description>
          <div className="buttons">
            <AlertDialog.Cancel className="button">Cancel</AlertDialog.Cancel>
            {answers.map((answer) => {
              const weight = answer.destroys ? "danger" : answer === answers.at(-1) ? "primary" : "";
              return (
                <AlertDialog.Action key={answer.label} className={`button ${weight}`} onClick={answer.run}>
                  {answer.label}
                </AlertDialog.Action>
              );
            })}
          </div>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}
