import { useEffect } from "react";
import { entriesOf } from "../../state/entries.ts";
import { findPlaces, spotIn } from "../../state/places.ts";
import { useEditor, useStatus } from "../context.ts";
import { useIsPhone } from "../controls/is-phone.ts";
import { placeResults } from "../controls/place-results.ts";
import { SearchDialog } from "../controls/search-dialog.tsx";
import { useSelectionActions } from "../entities/actions.ts";
import { useShowsMinimap } from "../view/minimap.tsx";
import { paletteCommands } from "./commands.ts";
import { ranked } from "./ranking.ts";

/** Finds and runs any command, or goes to any place. */
export function Palette() {
  const editor = useEditor();
  const { session, stores, view } = editor;
  const status = useStatus((now) => now);
  const commands = paletteCommands(editor, {
    selectionActions: useSelectionActions(),
    showsMinimap: useShowsMinimap(),
    isPhone: useIsPhone(),
  });
  useEffect(() => void session.listMaps(), [session]);

  const search = (text: string) => {
    if (text.trim() === "") return { results: commands };
    const { places, problem } = findPlaces(text, entriesOf(status).values(), status.grid);
    const going = placeResults(places, (place) => view()?.framing.place(place)).map((result) => ({
      ...result,
      aside: `Go to ${result.aside}`,
    }));
    // Coordinates are found by their numbers, whatever their row reads.
    const isSpot = spotIn(text) !== undefined;
    const results = isSpot ? going : ranked([...commands, ...going], text);
    if (results.length > 0) return { results };
    return { results, problem: isSpot ? problem : "No command or place matches that." };
  };
  return (
    <SearchDialog
      title="Command palette"
      label="A command or a place"
      placeholder="A tool, command, map, name or x, z"
      search={search}
      leadsToGround
      onClose={() => stores.workspace.setState({ form: undefined })}
    />
  );
}
