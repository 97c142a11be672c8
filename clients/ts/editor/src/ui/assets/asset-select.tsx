import { NameSelect } from "../controls/name-select.tsx";
import { useCatalogue } from "./catalogue.ts";

/** A model or a kind as one text, since the two may share a name. */
export const keyOfAsset = ({ model, kind }: { model?: string | null; kind?: string | null }) =>
  model ? `model ${model}` : `kind ${kind}`;

export const FIRST_ASSET = keyOfAsset({ kind: "treeTall" });

export function assetOf(key: string): { model?: string; kind?: string } {
  return { [key.startsWith("model ") ? "model" : "kind"]: nameIn(key) };
}

const nameIn = (key: string) => key.slice(key.indexOf(" ") + 1);

/** Chooses one of the things in Assets. */
export function AssetSelect({ value, onChange }: { value: string; onChange(key: string): void }) {
  const keys = useCatalogue()?.map(({ group, name }) =>
    keyOfAsset(group === "model" ? { model: name } : { kind: name }),
  );
  return (
    <div className="row">
      <span>Of</span>
      <NameSelect
        label="Of"
        names={keys ?? []}
        textOf={nameIn}
        value={value}
        onChange={(key) => key && onChange(key)}
      />
    </div>
  );
}
