import { entriesOf } from "../../state/entries.ts";
import { findPlaces } from "../../state/places.ts";
import { useEditor, useStatus } from "../context.ts";
import { placeResults } from "../controls/place-results.ts";
import { SearchDialog } from "../controls/search-dialog.tsx";

/** Takes the camera to some coordinates, or to something by its name. */
export function GoToForm() {
  const { stores, view } = useEditor();
  const [entries, grid] = [useStatus(entriesOf), useStatus((status) => status.grid)];
  const search = (text: string) => {
    const { places, problem } = findPlaces(text, entries.values(), grid);
    return { results: placeResults(places, (place) => view()?.framing.place(place)), problem };
  };
  return (
    <SearchDialog
      title="Go to"
      label="Coordinates or a name"
      placeholder="x, z, or the name of a prop, region or feature"
      search={search}
      leadsToGround
      onClose={() => stores.workspace.setState({ form: undefined })}
    />
  );
}
