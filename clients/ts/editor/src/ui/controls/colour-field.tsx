import { Popover } from "radix-ui";
import { useId } from "react";
import { HexColorPicker } from "react-colorful";
import { useEditor } from "../context.ts";
import { TextField } from "./text-field.tsx";

interface Props {
  label: string;
  value: string;
  /** What it reads while it has no value. */
  unset?: string;
  onDrag(colour: string): void;
  onChange(colour: string): void;
}

export function ColourField({ label, value, unset, onDrag, onChange }: Props) {
  const { refuse, clearRefusal } = useEditor().stores;
  const id = useId();
  const typeIn = (text: string) => {
    const digits = text.match(/^#?([0-9a-f]{6}|[0-9a-f]{3})$/i)?.[1]?.toLowerCase();
    clearRefusal(label);
    if (digits) onChange(`#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`);
    else refuse(`${label} takes a colour such as #8fbf5a, and “${text}” is not one.`, label);
  };
  return (
    <div className="row">
      <label htmlFor={id}>{label}</label>
      <div className="field wide">
        <Popover.Root>
          <Popover.Trigger
            className="colour-well"
            aria-label={`Pick the ${label.toLowerCase()}`}
            style={{ background: value }}
          />
          <Popover.Portal>
            <Popover.Content
              className="popover colour-picker"
              aria-label={label}
              align="start"
              sideOffset={10}
              collisionPadding={8}
            >
              <HexColorPicker color={value} onChange={onDrag} onChangeEnd={onChange} />
            </Popover.Content>
          </Popover.Portal>
        </Popover.Root>
        <TextField id={id} value={value} placeholder={unset} onChange={typeIn} />
      </div>
    </div>
  );
}
