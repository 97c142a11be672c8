import { messageOf } from "../session/replies.ts";
import type { Stores } from "../state/stores.ts";
import { isJson, readSidecar } from "./sidecars.ts";

const EXTENSIONS = ".png,.jpg,.jpeg,.raw,.r16,.r32,.exr,.tif,.tiff,.hgt,.asc,.json";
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

  /** Opens the import form on a file. Its sidecar may come with it, or after it while the form is open. */
  async offer(files: File[]): Promise<void> {
    const { workspace, refuse, clearRefusal } = this.#stores;
    const { form, pendingImport } = workspace.getState();
    const sidecars = files.filter(isJson);
    const [file = form === "import" ? pendingImport?.file : undefined, ...others] = files.filter(
      (it) => !isJson(it),
    );
    if (files.length === 0) return;
    try {
      if (!file)
        throw new Error(
          "That is no image. Bring a sidecar together with its file, and put a map’s file in src/maps.",
        );
      if (others.length > 0) throw new Error("Import one file at a time.");
      const sidecar = sidecars.length > 0 ? await readSidecar(file, sidecars) : undefined;
      clearRefusal();
      workspace.setState({
        form: "import",
        pendingImport: { file, options: sidecar?.options ?? {}, sidecar: sidecar?.name },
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
