import { DropdownMenu } from "radix-ui";
import { type KeyboardEvent, useState } from "react";
import type { Menu } from "../../state/workspace.ts";
import { useEditor, useWorkspace } from "../context.ts";
import { useBackToGround } from "../controls/back-to-ground.ts";
import { GroundMenu } from "./ground-menu.tsx";
import { PropMenu } from "./prop-menu.tsx";
import { SelectionMenu } from "./selection-menu.tsx";

/** The menu that a right click opens, at the pointer. */
export function PointerMenu() {
  const menu = useWorkspace((workspace) => workspace.menu);
  return menu && <OpenMenu key={`${menu.pixel.x} ${menu.pixel.y}`} menu={menu} />;
}

function OpenMenu({ menu }: { menu: Menu }) {
  const { canvas, stores, hand } = useEditor();
  const backToGround = useBackToGround();
  const [submenuOpen, setSubmenuOpen] = useState(false);
  const { left, top } = canvas.getBoundingClientRect();
  const close = () => stores.workspace.setState({ menu: undefined });
  // Not Radix's own Escape, which an open tip would take for itself.
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key !== "Escape") return;
    if (submenuOpen) setSubmenuOpen(false);
    else close();
    if (!submenuOpen && menu.is === "ground" && !hand.hasLayout) hand.putDown();
  };
  const keepForSubmenu = (event: Event) => {
    if (submenuOpen) event.preventDefault();
  };
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={close}>
      <DropdownMenu.Trigger
        className="menu-anchor"
        tabIndex={-1}
        aria-label={
          menu.is === "ground" ? "The ground’s menu" : menu.is === "prop" ? menu.name : "The selection’s menu"
        }
        style={{ left: left + menu.pixel.x, top: top + menu.pixel.y }}
      />
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu pointer-menu"
          side="right"
          align="start"
          sideOffset={2}
          collisionPadding={8}
          loop
          onKeyDown={onKeyDown}
          onEscapeKeyDown={(event) => event.preventDefault()}
          // The submenu hears of presses only a moment after it opens.
          onPointerDownOutside={() => setTimeout(() => setSubmenuOpen(false))}
          onInteractOutside={keepForSubmenu}
          onCloseAutoFocus={backToGround}
        >
          {menu.is === "prop" && <PropMenu name={menu.name} />}
          {menu.is === "selection" && <SelectionMenu />}
          {menu.is === "ground" && (
            <GroundMenu target={menu} submenu={{ open: submenuOpen, setOpen: setSubmenuOpen }} />
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
