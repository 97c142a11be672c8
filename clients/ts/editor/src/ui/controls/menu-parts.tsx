import { Check, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import type { Action } from "./action.ts";
import { useBackToGround } from "./back-to-ground.ts";
import { Tip } from "./tip.tsx";

interface RowProps {
  Icon: LucideIcon;
  label: string;
  /** At the row's right: its keys, or what it would act on. */
  aside?: string;
  /** Why it does nothing now. It stays in its place, and its tip says this. */
  off?: string;
  onSelect(): void;
}

export function MenuRow({ Icon, label, aside, off, onSelect }: RowProps) {
  return (
    <Tip text={off} side="right">
      <DropdownMenu.Item
        className="menu-item"
        aria-disabled={off !== undefined}
        onSelect={(event) => (off ? event.preventDefault() : onSelect())}
      >
        <Icon size={14} />
        <span className="clipped">{label}</span>
        {aside && <small className="clipped">{aside}</small>}
      </DropdownMenu.Item>
    </Tip>
  );
}

export function ActionRows({ actions }: { actions: readonly Action[] }) {
  return actions.map(({ keys, aside, run, ...look }) => (
    <MenuRow key={look.label} {...look} aside={aside ?? keys} onSelect={run} />
  ));
}

export function MenuSwitch({ Icon, label, on, onSelect }: Omit<RowProps, "aside" | "off"> & { on: boolean }) {
  return (
    <DropdownMenu.CheckboxItem className="menu-item" checked={on} onSelect={onSelect}>
      <Icon size={14} />
      <span className="clipped">{label}</span>
      <small>{on ? "On" : "Off"}</small>
    </DropdownMenu.CheckboxItem>
  );
}

export function MenuCheck() {
  return (
    <DropdownMenu.ItemIndicator className="menu-check">
      <Check size={14} />
    </DropdownMenu.ItemIndicator>
  );
}

export function MenuLine() {
  return <DropdownMenu.Separator className="menu-line" />;
}

/** The list under a button. */
export function MenuList({ align, children }: { align: "start" | "end"; children: ReactNode }) {
  const backToGround = useBackToGround();
  return (
    <DropdownMenu.Portal>
      <DropdownMenu.Content
        className="menu"
        align={align}
        sideOffset={6}
        collisionPadding={8}
        onCloseAutoFocus={backToGround}
      >
        {children}
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  );
}
