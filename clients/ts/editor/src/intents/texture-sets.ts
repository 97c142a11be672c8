import type { OpenMap } from "../session/open-map.ts";
import type { Stores } from "../state/stores.ts";
import type { Hand } from "./hand.ts";
import { namesIn } from "./zips.ts";

const IMAGES = ".jpg,.jpeg,.webp,.png,.tif,.tiff,.exr";
/** How a map's name ends, with any resolution or number after it. The daemon sorts the files; this only tells a set from a survey. */
const ending = (maps: string) =>
  new RegExp(
    `(^|[^a-z])(${maps})([^a-z]+(\\d+k|gl|dx|opengl|directx))*[^a-z]*(${IMAGES.replaceAll(",", "|")})$`,
    "i",
  );
const COLOUR = ending("(base)?colou?r|col|diff(use)?|albedo");
const OTHER_MAP = ending(
  "nor|nrm|normal(s|gl|dx)?|disp(lacement)?|height|bump|rough(ness)?|(ambient)?occlusion|ao|arm|orm",
);

/** Whether some files, or the zips among them, hold a colour map and another. One image alone is for the import form. */
export async function isTextureSet(files: readonly File[]): Promise<boolean> {
  const names = await namesIn(files);
  return [COLOUR, OTHER_MAP].every((map) => names.some((name) => map.test(name)));
}

/** Makes materials of the user's images. */
export class TextureSets {
  readonly #stores: Stores;
  readonly #hand: Hand;
  readonly #openMap: () => OpenMap | undefined;

  constructor(stores: Stores, hand: Hand, openMap: () => OpenMap | undefined) {
    this.#stores = stores;
    this.#hand = hand;
    this.#openMap = openMap;
  }

  /** Asks for the files of a new material, or new ones for `material`. */
  choose(material?: string): void {
    const input = Object.assign(document.createElement("input"), {
      type: "file",
      accept: `${IMAGES},.zip`,
      multiple: true,
    });
    input.onchange = () => this.add([...(input.files ?? [])], material);
    input.click();
  }

  /** Leaves the material in hand, ready to paint. */
  async add(files: File[], material?: string): Promise<void> {
    const map = this.#openMap();
    if (!map) return this.#stores.refuse("Open a map first, to hold the material.");
    const name = (await map.exchange.importTextures(files, material))?.[0];
    if (name === undefined || map !== this.#openMap()) return;
    this.#stores.workspace.setState({ panel: "map" });
    this.#hand.holdMaterial(name);
  }
}
