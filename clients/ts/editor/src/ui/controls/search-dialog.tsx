import { type LucideIcon, Search, X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type KeyboardEvent, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { commandOf } from "../../gestures/keys.ts";
import { useEditor } from "../context.ts";

export interface Result {
  id: string;
  label: string;
  Icon?: LucideIcon;
  aside?: string;
  keys?: string;
  run(): unknown;
}

interface Props {
  title: string;
  /** The field's. */
  label: string;
  placeholder: string;
  /** What some text finds, the likeliest first, or why it finds nothing. */
  search(text: string): { results: readonly Result[]; problem?: string };
  /** A choice gives the focus to the ground. Otherwise it goes back to where it was. */
  leadsToGround?: boolean;
  onClose(): void;
}

const STEPS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

/** A field over the list of what it finds. Choosing a row closes it, and then runs that. */
export function SearchDialog({ title, label, placeholder, search, leadsToGround, onClose }: Props) {
  const { canvas } = useEditor();
  const [{ text, wanted }, setTyped] = useState({ text: "", wanted: 0 });
  const [opener] = useState(document.activeElement);
  const [id, list, field] = [useId(), useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  const { results, problem } = search(text);
  const active = Math.max(Math.min(wanted, results.length - 1), 0);

  const focusBack = () => {
    if (opener instanceof HTMLElement) opener.focus();
    if (document.activeElement === document.body) canvas.focus();
  };
  const choose = (result: Result | undefined) => {
    if (!result) return;
    // An open dialog would take the focus back from whatever the choice gives it to.
    flushSync(onClose);
    if (leadsToGround) canvas.focus();
    else focusBack();
    result.run();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = STEPS[event.key];
    const closes = commandOf(event)?.do === "palette";
    if (event.nativeEvent.isComposing || (!step && !closes && event.key !== "Enter")) return;
    event.preventDefault();
    // Or the ground, which takes the focus, would count this Enter as a press.
    event.stopPropagation();
    if (closes) onClose();
    else if (!step) choose(results[active]);
    else {
      const next = (active + step + results.length) % results.length || 0;
      setTyped({ text, wanted: next });
      list.current?.children[next]?.scrollIntoView({ block: "nearest" });
    }
  };
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" />
        <Dialog.Content
          className="dialog search-dialog"
          aria-describedby={undefined}
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            field.current?.focus();
          }}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (document.activeElement === document.body) focusBack();
          }}
        >
          <div className="search-title">
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Close className="icon-button" aria-label="Close">
              <X size={16} />
            </Dialog.Close>
          </div>
          <div className="field wide">
            <Search size={14} />
            <input
              ref={field}
              role="combobox"
              aria-label={label}
              aria-autocomplete="list"
              aria-expanded={results.length > 0}
              aria-controls={id}
              aria-activedescendant={results[active] && `${id}-${active}`}
              placeholder={placeholder}
              autoComplete="off"
              autoCapitalize="off"
              spellCheck={false}
              value={text}
              onChange={({ target }) => {
                setTyped({ text: target.value, wanted: 0 });
                list.current?.scrollTo(0, 0);
              }}
              onKeyDown={onKeyDown}
            />
          </div>
          <div
            ref={list}
            id={id}
            role="listbox"
            tabIndex={-1}
            aria-label="Results"
            hidden={results.length === 0}
          >
            {results.map((result, at) => (
              <button
                key={result.id}
                id={`${id}-${at}`}
                type="button"
                role="option"
                tabIndex={-1}
                className="menu-item"
                aria-selected={at === active}
                data-highlighted={at === active ? "" : undefined}
                onPointerMove={() => at === active || setTyped({ text, wanted: at })}
                onClick={() => choose(result)}
              >
                {result.Icon && <result.Icon size={14} />}
                <span className="clipped">{result.label}</span>
                <small className="clipped">{result.aside}</small>
                {result.keys && <kbd>{result.keys}</kbd>}
              </button>
            ))}
          </div>
          <p className="muted" aria-live="polite">
            {problem}
          </p>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
