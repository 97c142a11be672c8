import type { PropertyField } from "@spawnite/client";
import { X } from "lucide-react";
import { Switch } from "radix-ui";
import { useId, useState } from "react";
import { numberIn } from "../../../state/numbers.ts";
import { parseJson, valueIn } from "../../../state/properties.ts";
import { useEditor } from "../../context.ts";
import { ColourField } from "../../controls/colour-field.tsx";
import { IconButton } from "../../controls/icon-button.tsx";
import { NameSelect } from "../../controls/name-select.tsx";

interface Props {
  name: string;
  value: unknown;
  /** The selected things have different values. */
  differs: boolean;
  /** Its declaration. Without one, it keeps the type of its value. */
  field: PropertyField | undefined;
  /** Null takes it out. */
  onChange(value: unknown): Promise<unknown>;
}

export function PropertyRow({ name, value, differs, field, onChange }: Props) {
  const id = useId();
  const type = field?.type ?? typeOf(value);
  const unset = differs ? "Mixed" : "None";
  // The daemon writes a default back in.
  const usual = field?.default ?? undefined;
  const canRemove = !field?.required && (differs || JSON.stringify(value ?? usual) !== JSON.stringify(usual));
  const label = (
    <label htmlFor={id} className="clipped">
      {name}
    </label>
  );
  const control = () => {
    if (type === "boolean")
      return (
        <span className="row-middle">
          <Switch.Root id={id} className="switch" checked={value === true} onCheckedChange={onChange}>
            <Switch.Thumb className="switch-thumb" />
          </Switch.Root>
          {differs && <span className="muted">Mixed</span>}
        </span>
      );
    if (type !== "choice") return <ValueText {...{ id, name, type, value, unset, onChange }} />;
    const none = field?.required && value !== undefined ? undefined : unset;
    const chosen = value === undefined ? undefined : String(value);
    return (
      <NameSelect
        label={name}
        names={field?.choices ?? []}
        {...{ none }}
        value={chosen}
        onChange={(to) => onChange(to ?? null)}
      />
    );
  };
  return (
    <div className="property-line" title={field?.description ?? name}>
      {type === "colour" ? (
        <Colour {...{ name, value, unset, onChange }} />
      ) : (
        <div className="row property">
          {label}
          {control()}
        </div>
      )}
      {canRemove && (
        <IconButton
          label={`Remove ${name}`}
          tip={usual === undefined ? "Take it out" : "Go back to its default"}
          Icon={X}
          onClick={() => onChange(null)}
        />
      )}
    </div>
  );
}

function typeOf(value: unknown): PropertyField["type"] | undefined {
  const type = typeof value;
  if (type === "string" || type === "number" || type === "boolean") return type;
  return value === undefined ? undefined : "json";
}

function Colour({ name, value, unset, onChange }: Omit<TextProps, "id" | "type">) {
  const [dragged, setDragged] = useState<string>();
  const shown = dragged ?? (typeof value === "string" && /^#[0-9a-f]{6}$/i.test(value) ? value : "");
  return (
    <ColourField
      label={name}
      value={shown}
      unset={unset}
      onDrag={setDragged}
      onChange={(to) => onChange(to).then(() => setDragged(undefined))}
    />
  );
}

interface TextProps extends Pick<Props, "name" | "value" | "onChange"> {
  id: string;
  type: PropertyField["type"] | undefined;
  unset: string;
}

/** Unlike the editor's own fields, it neither rounds a number nor trims a text. */
function ValueText({ id, name, type, value, unset, onChange }: TextProps) {
  const { refuse, clearRefusal } = useEditor().stores;
  const [typed, setTyped] = useState<string>();
  const text = type === "string" && typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  const isNumber = type === "number" || type === "integer";
  const read = (typed: string): unknown => {
    if (type === "string") return typed;
    if (typed.trim() === "") return null;
    if (type === undefined) return valueIn(typed);
    const value = isNumber ? (numberIn(typed) ?? parseJson(typed)) : parseJson(typed);
    if (isNumber && typeof value !== "number") throw new SyntaxError();
    return value;
  };
  const handIn = async () => {
    clearRefusal(name);
    try {
      if (typed !== undefined && typed !== text) await onChange(read(typed));
    } catch {
      refuse(`“${name}” takes ${isNumber ? "a number" : "JSON"}, and “${typed}” is not that.`, name);
    }
    setTyped((now) => (now === typed ? undefined : now));
  };
  // An input would drop a text's line breaks.
  const Input = text.includes("\n") ? "textarea" : "input";
  return (
    <div className="field wide">
      <Input
        id={id}
        autoComplete="off"
        spellCheck={false}
        placeholder={value === undefined ? unset : undefined}
        value={typed ?? text}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={({ target }) => (target.value === text ? setTyped(undefined) : handIn())}
        onKeyDown={({ key, currentTarget }) => {
          if (key === "Escape") currentTarget.value = text;
          if (key === "Escape" || (key === "Enter" && Input === "input")) currentTarget.blur();
        }}
      />
    </div>
  );
}
