import { MapPin, Video } from "lucide-react";
import { keyOf } from "../../state/entries.ts";
import { kindOf } from "../../state/outline-rows.ts";
import type { Place } from "../../state/places.ts";
import type { Result } from "./search-dialog.tsx";

/** Places as the rows of a search. */
export function placeResults(places: readonly Place[], choose: (place: Place) => void): Result[] {
  return places.map((place) => {
    const run = () => choose(place);
    if ("spot" in place)
      return {
        id: "spot",
        label: `x ${place.spot[0]}, z ${place.spot[1]}`,
        Icon: MapPin,
        aside: "spot",
        run,
      };
    const { entry } = place;
    const aside = entry.is === "region" ? "region" : kindOf(entry);
    return { id: keyOf(entry), label: entry.name, Icon: entry.is === "view" ? Video : MapPin, aside, run };
  });
}
