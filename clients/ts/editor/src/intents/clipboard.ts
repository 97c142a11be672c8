/**
 * A page that comes over plain HTTP from another machine has no clipboard, so there the text is shown.
 * `what` names a text that is too long to repeat.
 */
export async function copy(text: string, notify: (text: string) => void, what?: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`Copied ${what ?? `“${text}”`}.`);
  } catch {
    if (what) prompt(`The browser keeps this page from the clipboard. Copy ${what} from here:`, text);
    else notify(`The browser keeps this page from the clipboard. Here it is: “${text}”.`);
  }
}
