import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { type KeyboardEvent, useId, useState } from "react";
import { entriesOf, keyOf } from "../../state/entries.ts";
import { kindOf } from "../../state/outline-rows.ts";
import { findPlaces, type Place } from "../../state/places.ts";
import { useEditor, useStatus } from "../context.ts";
import { useBackToGround } from "../controls/back-to-ground.ts";

const STEPS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

/** Takes the camera to some coordinates, or to something by its name. */
export function GoToForm() {
  const { stores, view } = useEditor();
  const [entries, grid] = [useStatus(entriesOf), useStatus((status) => status.grid)];
  const [{ text, active }, setTyped] = useState({ text: "", active: 0 });
  const [id, backToGround] = [useId(), useBackToGround()];
  const { places, problem } = findPlaces(text, entries.values(), grid);
  const close = () => stores.workspace.setState({ form: undefined });
  const go = (place: Place | undefined) => {
    if (!place) return;
    close();
    view()?.framing.place(place);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = STEPS[event.key];
    if (event.nativeEvent.isComposing || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    // Or the ground, which takes the focus, would count this Enter as a press.
    event.stopPropagation();
    if (step) setTyped({ text, active: (active + step + places.length) % places.length || 0 });
    else go(places[active]);
  };
  return (
    <Dialog.Root open onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" />
        <Dialog.Content className="dialog go-to" aria-describedby={undefined} onCloseAutoFocus={backToGround}>
          <Dialog.Title>Go to</Dialog.Title>
          <div className="field wide">
            <Search size={14} />
            <input
              role="combobox"
              aria-label="Coordinates or a name"
              aria-expanded={places.length > 0}
              aria-controls={id}
              aria-activedescendant={places[active] && `${id}-${active}`}
              placeholder="x, z, or the name of a prop, region or feature"
              autoComplete="off"
              spellCheck={false}
              value={text}
              onChange={({ target }) => setTyped({ text: target.value, active: 0 })}
              onKeyDown={onKeyDown}
            />
          </div>
          <div id={id} role="listbox" aria-label="Places" hidden={places.length === 0}>
            {places.map((place, at) => (
              <button
                key={"spot" in place ? "spot" : keyOf(place.entry)}
                id={`${id}-${at}`}
                type="button"
                role="option"
                tabIndex={-1}
                className="menu-item"
                aria-selected={at === active}
                data-highlighted={at === active ? "" : undefined}
                onPointerMove={() => setTyped({ text, active: at })}
                onClick={() => go(place)}
              >
                <span className="clipped">
                  {"spot" in place ? `x ${place.spot[0]}, z ${place.spot[1]}` : place.entry.name}
                </span>
                <small className="clipped">{"spot" in place ? "spot" : kindOf(place.entry)}</small>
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
