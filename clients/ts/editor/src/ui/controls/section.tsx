import { ChevronDown } from "lucide-react";
import { Collapsible } from "radix-ui";
import type { ReactNode } from "react";

/** A part of the panel that a press on its header folds. */
export function Section({
  title,
  className = "",
  children,
}: {
  title: string;
  className?: string;
  children: ReactNode;
}) {
  return (
    <Collapsible.Root className={`section ${className}`} defaultOpen>
      <Collapsible.Trigger className="section-header">
        {title}
        <ChevronDown size={14} />
      </Collapsible.Trigger>
      <Collapsible.Content className="section-body">{children}</Collapsible.Content>
    </Collapsible.Root>
  );
}
