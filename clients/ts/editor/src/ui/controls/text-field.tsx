import { type KeyboardEvent, useState } from "react";

interface Props {
  id: string;
  value: string;
  maxLength?: number;
  placeholder?: string;
  /** Called on Enter, or on leaving the field, with text that is new and not empty. */
  onChange(text: string): void;
}

export function TextField({ value, onChange, ...input }: Props) {
  const [typed, setTyped] = useState<string>();
  const handIn = (text: string) => {
    setTyped(undefined);
    if (text !== "" && text !== value) onChange(text);
  };
  const onKeyDown = ({ key, currentTarget }: KeyboardEvent<HTMLInputElement>) => {
    if (key === "Escape") currentTarget.value = value;
    if (key === "Escape" || key === "Enter") currentTarget.blur();
  };
  return (
    <input
      {...input}
      autoComplete="off"
      spellCheck={false}
      value={typed ?? value}
      onChange={(event) => setTyped(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={(event) => handIn(event.target.value.trim())}
      onKeyDown={onKeyDown}
    />
  );
}
