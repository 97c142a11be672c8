import type { Requirement, Site } from "@spawnite/client";
import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { type Entry, entriesOf } from "../../state/entries.ts";
import { isRoadOrRiver } from "../../state/features.ts";
import { findPlaces, type Place } from "../../state/places.ts";
import { type FieldPath, figuresOf, type PlaceField, placesOf } from "../../state/requirement-fields.ts";
import { entryNamed, isNamedSpot, spotNameOf } from "../../state/requirements.ts";
import { useStatus } from "../context.ts";
import { NumberField } from "../controls/number-field.tsx";
import { placeResults } from "../controls/place-results.ts";
import { SearchDialog } from "../controls/search-dialog.tsx";

const MOST_LISTED = 100;

interface Props {
  requirement: Requirement;
  onChange(path: FieldPath, value: unknown): void;
}

/** Whether a place is an area of its own, and so needs no radius. */
export function useHasOutline(): (site: Site) => boolean {
  const entries = useStatus(entriesOf);
  return (site) => typeof site === "string" && isArea(entryNamed(site, entries));
}

/** A requirement's places and figures, whoever wrote it. */
export function RequirementFields({ requirement, onChange }: Props) {
  const hasOutline = useHasOutline();
  return (
    <>
      {placesOf(requirement).map((field) => (
        <PlaceRow key={field.path.join()} field={field} onChange={(site) => onChange(field.path, site)} />
      ))}
      {figuresOf(requirement, hasOutline).map(({ path, whenEmpty, ...field }) => (
        <NumberField
          key={path.join()}
          {...field}
          empty={whenEmpty ? { reads: whenEmpty, onEmptied: () => onChange(path, undefined) } : undefined}
          onChange={(value) => onChange(path, path[0] === "count" ? Math.round(value) : value)}
        />
      ))}
    </>
  );
}

const isArea = (entry: Entry | undefined) =>
  entry !== undefined && (entry.is !== "prop" || entry.prop.kind !== "marker");
const isLine = (entry: Entry) =>
  entry.is === "path" || (entry.is === "feature" && isRoadOrRiver(entry.shape));

function PlaceRow({ field, onChange }: { field: PlaceField; onChange(site: Site): void }) {
  const [entries, grid] = [useStatus(entriesOf), useStatus((status) => status.grid)];
  const [isChoosing, setChoosing] = useState(false);
  const { label, site } = field;
  const shown = typeof site === "string" ? site : `x ${site[0]}, z ${site[1]}`;
  const choose = (place: Place) => {
    if ("spot" in place) onChange(place.spot);
    else onChange(field.isLine ? place.entry.name : spotNameOf(place.entry, entries));
  };
  const search = (text: string) => {
    const fitting = [...entries.values()].filter(field.isLine ? isLine : isNamedSpot);
    const { places, problem } = findPlaces(text, fitting, grid, MOST_LISTED);
    const results = placeResults(field.isLine ? places.filter((place) => "entry" in place) : places, choose);
    if (results.length > 0) return { results };
    if (field.isLine)
      return {
        results,
        problem: `This map has no road, river or path${fitting.length > 0 ? " of that name" : " yet"}.`,
      };
    return {
      results,
      problem: problem ?? "Nothing has a name yet. Place a Marker or draw a Region, or type a spot as x, z.",
    };
  };
  return (
    <div className="row">
      <span>{label}</span>
      <button
        type="button"
        className="select"
        aria-haspopup="dialog"
        aria-label={`${label}: ${shown || "choose"}`}
        // Safari gives a button no focus, so none could come back to it.
        onClick={({ currentTarget }) => {
          currentTarget.focus();
          setChoosing(true);
        }}
      >
        <span className={shown ? "clipped" : "muted"}>{shown || "Choose…"}</span>
        <ChevronDown size={12} />
      </button>
      {isChoosing && (
        <SearchDialog
          title={label}
          label={field.isLine ? "A name" : "Coordinates or a name"}
          placeholder={field.isLine ? "A road, river or path" : "A prop, region or feature, or x, z"}
          search={search}
          onClose={() => setChoosing(false)}
        />
      )}
    </div>
  );
}
