import { Braces, Plus } from "lucide-react";
import { type FormEvent, useId, useState } from "react";
import { changeOfType, fieldsOfType, own, parseJson, sharedBy, valueIn } from "../../../state/properties.ts";
import type { Properties } from "../../../state/status.ts";
import { useEditor } from "../../context.ts";
import { FieldProblem, problemAttributes } from "../../controls/field-problem.tsx";
import { IconButton } from "../../controls/icon-button.tsx";
import { NameSelect } from "../../controls/name-select.tsx";
import { PropertyRow } from "./property-row.tsx";
import { usePropertyTypes } from "./property-types.ts";

/** The game's data on what is selected. Of several things, it shows what they have in common. */
export function PropertiesPart({ all }: { all: readonly Properties[] }) {
  const { selection, stores } = useEditor();
  const { types, problem } = usePropertyTypes();
  const [asJson, setAsJson] = useState(false);
  const id = useId();
  const shared = sharedBy(all);
  const type = own(shared, "type");
  const fields = fieldsOfType(types, type);
  const choosesType = Object.keys(types).length > 0 && (type === undefined || typeof type === "string");
  const keys = [...new Set([...Object.keys(fields ?? {}), ...all.flatMap((it) => Object.keys(it))])].filter(
    (key) => key !== "type" || !choosesType,
  );
  const differs = (key: string) => !Object.hasOwn(shared, key) && all.some((it) => Object.hasOwn(it, key));
  const setType = async (to: string | undefined) => {
    if (to === undefined) return void selection.setProperties({ type: null });
    const { set, dropped } = changeOfType(all, to, fieldsOfType(types, to) ?? {});
    if ((await selection.setProperties(set)) && dropped.length > 0)
      stores.notify(`Dropped what does not fit “${to}”: ${dropped.join(", ")}. Undo brings it back.`);
  };
  return (
    <fieldset className="inspector-part" aria-label="Properties">
      <div className="buttons">
        <b>Properties</b>
        {all.length === 1 && (
          <IconButton
            label="Edit as JSON"
            className="icon-button apart"
            Icon={Braces}
            aria-pressed={asJson}
            onClick={() => setAsJson(!asJson)}
          />
        )}
      </div>
      <FieldProblem id={id} problem={problem} />
      {asJson ? (
        <JsonText key={JSON.stringify(shared)} properties={shared} />
      ) : (
        <>
          {choosesType && (
            <div className="row property">
              <span title={own(types, type)?.description ?? undefined}>Type</span>
              <NameSelect
                label="Type"
                names={Object.keys(types)}
                value={type}
                none={differs("type") ? "Mixed" : "None"}
                onChange={setType}
              />
            </div>
          )}
          {keys.map((key) => (
            <PropertyRow
              key={key}
              name={key}
              value={own(shared, key)}
              differs={differs(key)}
              field={own(fields, key)}
              onChange={(value) => selection.setProperties({ [key]: value })}
            />
          ))}
          {!fields && <NewProperty />}
        </>
      )}
    </fieldset>
  );
}

function NewProperty() {
  const { selection, stores } = useEditor();
  const add = async (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = event.currentTarget;
    const [key = "", text = ""] = [...new FormData(form).values()].map(String);
    if (key.trim() === "") return stores.refuse("A property needs a name.");
    const [name, value] = form.querySelectorAll("input");
    // Emptied at once, since the next may be typed before the daemon answers.
    form.reset();
    if (form.contains(document.activeElement)) name?.focus();
    const isTaken = await selection.setProperties({ [key.trim()]: valueIn(text) });
    if (!isTaken && name?.value === "" && value?.value === "") [name.value, value.value] = [key, text];
  };
  const input = (label: string) => (
    <div className="field wide">
      <input
        name={label}
        aria-label={`New property’s ${label}`}
        placeholder={label}
        autoComplete="off"
        spellCheck={false}
        onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
      />
    </div>
  );
  return (
    <form className="row property new" onSubmit={add}>
      {input("name")}
      {input("value")}
      <IconButton label="Add the property" type="submit" Icon={Plus} />
    </form>
  );
}

/** What is typed stays until it is taken, so that a slip does not lose it. */
function JsonText({ properties }: { properties: Properties }) {
  const { selection } = useEditor();
  const id = useId();
  const shown = JSON.stringify(properties, null, 2);
  const [problem, setProblem] = useState<string>();
  const handIn = (text: string) => {
    setProblem(undefined);
    if (text === shown) return;
    try {
      const value = parseJson(text.trim() || "{}");
      if (typeof value === "object" && value && !Array.isArray(value))
        void selection.setProperties({ ...value }, true);
      else setProblem('Properties are one JSON object, such as {"team": "red"}');
    } catch (error) {
      setProblem(`That is not JSON: ${error instanceof Error ? error.message : error}`);
    }
  };
  return (
    <>
      <textarea
        className="json"
        aria-label="Properties as JSON"
        {...problemAttributes(id, problem)}
        spellCheck={false}
        rows={Math.min(shown.split("\n").length + 2, 14)}
        defaultValue={shown}
        onBlur={({ target }) => handIn(target.value)}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === "Escape") currentTarget.value = shown;
          if (key === "Escape" || (key === "Enter" && (ctrlKey || metaKey))) currentTarget.blur();
        }}
      />
      <FieldProblem id={id} problem={problem} />
    </>
  );
}
