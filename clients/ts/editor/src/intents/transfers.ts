import { messageOf } from "../session/replies.ts";
import type { Stores } from "../state/stores.ts";
import { isJson, readSidecar } from "./sidecars.ts";

const SAMPLE_FILES =
  "png jpg jpeg webp raw r8 r16 r32 exr tif tiff hgt asc xyz csv bil bip bsq flt bt ter zip gz";
/** Each gives the layout, the coordinate system or the position of the file of the same stem. */
const DESCRIBING_FILES = "hdr prj tfw tifw pgw jgw wld";
const EXTENSIONS = `${SAMPLE_FILES} ${DESCRIBING_FILES} json`.replace(/\w+/g, ".$&").replaceAll(" ", ",");
/** Time for the browser to have begun a download. */
const LINK_KEPT_MS = 60_000;

/** Files that come from the user's machine, and go to it. */
export class Transfers {
  readonly #stores: Stores;

  constructor(stores: Stores) {
    this.#stores = stores;
  }

  choose(): void {
    const input = Object.assign(document.createElement("input"), {
      type: "file",
      accept: EXTENSIONS,
      multiple: true,
    });
    input.onchange = () => this.offer([...(input.files ?? [])]);
    input.click();
  }

  /** Opens the import form on a file, or on adjacent tiles. Sidecars may come with them, or while the form is open. */
  async offer(files: File[]): Promise<void> {
    const { workspace, refuse, clearRefusal } = this.#stores;
    const { form, pendingImport } = workspace.getState();
    if (files.length === 0) return;
    const open = form === "import" && !files.some(holdsSamples) ? pendingImport : undefined;
    const kept = open
      ? [open.file, ...open.others].filter(({ name }) => !files.some((it) => it.name === name))
      : [];
    const all = [...kept, ...files.filter((it) => !isJson(it))];
    const [file, sidecars] = [all.find(holdsSamples), files.filter(isJson)];
    try {
      if (!file)
        throw new Error(
          "That is no image. Bring a sidecar together with its file, and put a map’s file in src/maps.",
        );
      const others = all.filter((it) => it !== file);
      if (sidecars.length > 0 && others.some(holdsSamples))
        throw new Error("Import an export and its sidecar one file at a time.");
      const { name: sidecar = open?.sidecar, options = open?.options ?? {} } =
        sidecars.length > 0 ? await readSidecar(file, sidecars) : {};
      clearRefusal();
      workspace.setState({
        form: "import",
        pendingImport: { file, others, options, sidecar },
        playingFrom: undefined,
      });
    } catch (error) {
      refuse(messageOf(error));
    }
  }

  download(file: File): void {
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), LINK_KEPT_MS);
  }
}

function holdsSamples(file: File): boolean {
  const extension = file.name.toLowerCase().replace(/^.*\./, "");
  return !isJson(file) && !DESCRIBING_FILES.split(" ").includes(extension);
}
