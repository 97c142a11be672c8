import { useEditor } from "../context.ts";

/** For a menu's or a dialog's closing: gives the keys back to the ground, unless something else took them. */
export function useBackToGround(): (event: Event) => void {
  const { canvas } = useEditor();
  return (event) => {
    event.preventDefault();
    if (document.activeElement === document.body) canvas.focus();
  };
}
