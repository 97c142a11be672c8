import { ChevronRight, Ellipsis } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type PointerEvent, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { HoverIntent } from "../../gestures/hover-intent.ts";

export interface SubmenuState {
  open: boolean;
  setOpen(open: boolean): void;
}

const WIDTH = 260;
/** Between it and the menu, and between it and the window's edge. */
const GAP = 8;

/** A row that opens a submenu. Radix's own hover timing, and its Escape that closes all, are turned off. */
export function Submenu({
  label,
  open,
  setOpen,
  children,
}: SubmenuState & { label: string; children: ReactNode }) {
  const [intent] = useState(() => new HoverIntent(setOpen));
  const row = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => () => intent.stop(), [intent]);
  useLayoutEffect(() => {
    if (!open && list.current?.contains(document.activeElement)) row.current?.focus();
  }, [open]);

  const hover = (isOver: boolean) => (event: PointerEvent) => {
    event.preventDefault();
    if (event.pointerType !== "touch") intent.hover(isOver);
  };
  const { left = 0, right = 0, width = 0 } = row.current?.getBoundingClientRect() ?? {};
  const fitsBeside = Math.max(innerWidth - right, left) >= WIDTH + GAP * 2;
  return (
    <DropdownMenu.Sub open={open} onOpenChange={(to) => intent.set(to)}>
      <DropdownMenu.SubTrigger
        ref={row}
        className="menu-item"
        onPointerEnter={hover(true)}
        onPointerLeave={hover(false)}
        onPointerMove={(event) => {
          event.preventDefault();
          if (!open) event.currentTarget.focus();
        }}
        onKeyDownCapture={(event) => {
          if (!open || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
          event.preventDefault();
          const rows = [...(list.current?.querySelectorAll<HTMLElement>("[role^=menuitem]") ?? [])];
          rows.at(event.key === "ArrowDown" ? 0 : -1)?.focus();
        }}
      >
        <Ellipsis size={14} />
        <span>{label}</span>
        <ChevronRight size={14} className="menu-more" />
      </DropdownMenu.SubTrigger>
      <DropdownMenu.Portal>
        <DropdownMenu.SubContent
          ref={list}
          className="menu submenu"
          // While it shrinks away, the mouse must not give it the focus, which would go with it.
          inert={!open}
          style={{ width: WIDTH }}
          sideOffset={fitsBeside ? GAP : -width}
          alignOffset={-6}
          collisionPadding={GAP}
          loop
          onPointerEnter={hover(true)}
          onPointerLeave={hover(false)}
          onFocusOutside={(event) => event.preventDefault()}
          onEscapeKeyDown={(event) => event.preventDefault()}
          // After the menu has seen the same press, which it ignores while this is open.
          onPointerDownOutside={({ target }) => {
            if (!(target instanceof Node && row.current?.contains(target)))
              setTimeout(() => intent.set(false));
          }}
        >
          {children}
        </DropdownMenu.SubContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Sub>
  );
}
