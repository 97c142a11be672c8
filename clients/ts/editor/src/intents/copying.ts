import type { JsonObject, Spot } from "@spawnite/client";
import { type MakeEdit, ON_BASE_MOVE } from "../session/make-edit.ts";
import { messageOf } from "../session/replies.ts";
import { attempt } from "../state/attempt.ts";
import { itemOf, keyOf } from "../state/entries.ts";
import { rounded } from "../state/numbers.ts";
import { namesOf } from "../state/selection.ts";
import { onGrid } from "../state/snap.ts";
import type { Stores } from "../state/stores.ts";
import type { Item } from "../state/workspace.ts";
import type { SelectionEdits } from "./selection-edits.ts";

const KEY = "spawnite.clipboard";
const TABLES = ["props", "regions", "paths", "features", "views"] as const;

/** Entries as a map's file holds them. */
type Copied = { [Table in (typeof TABLES)[number]]?: Record<string, JsonObject> };

export interface CopyingParts {
  stores: Stores;
  edit: MakeEdit;
  selection: SelectionEdits;
  /** Some keys of the open map's file, with all the unsaved work. */
  readFields(keys: readonly string[]): Promise<unknown>;
}

/** Copy, cut and paste. The browser keeps what was copied, for other maps and other tabs. */
export class Copying {
  readonly #parts: CopyingParts;
  /** The last copy, if the browser's storage would not take it. */
  #unstored: Copied | undefined;
  #reading: Promise<unknown> | undefined;

  constructor(parts: CopyingParts) {
    this.#parts = parts;
  }

  get canPaste(): boolean {
    return this.#copied !== undefined;
  }

  async copy(): Promise<void> {
    const { stores, selection } = this.#parts;
    const { entries } = selection.now;
    const [first] = entries;
    if (await this.#take(this.#chosen()))
      stores.notify(`Copied ${entries.length === 1 ? `“${first?.name}”` : `${entries.length} entities`}.`);
  }

  async cut(): Promise<void> {
    const { stores, selection } = this.#parts;
    const [items, { map }] = [this.#chosen(), stores.status.getState()];
    if ((await this.#take(items)) && stores.status.getState().map === map) selection.remove(items);
  }

  /** Puts the middle of what was copied at a spot. */
  async paste([x, z]: Spot): Promise<void> {
    const { stores, edit, selection } = this.#parts;
    // The Ctrl of its keys does not turn snapping round.
    const at = onGrid(stores, [rounded(x, 2), rounded(z, 2)], stores.settings.getState().snap);
    await this.#reading;
    const entries = this.#copied;
    if (entries) selection.selectCopies(await edit({ tool: "paste", entries, at, ...ON_BASE_MOVE }));
    else stores.refuse("There is nothing to paste: select something and copy it first.");
  }

  get #copied(): Copied | undefined {
    return this.#unstored ?? attempt(() => JSON.parse(localStorage.getItem(KEY) ?? ""));
  }

  /** The selection, with the lines that follow its roads. Nothing, if it has such a line without its road. */
  #chosen(): readonly Item[] {
    const { stores, selection } = this.#parts;
    const { entries, shapes, keys } = selection.now;
    const has = (name: string) => keys.has(keyOf({ is: "feature", name }));
    const stray = shapes.find(({ beside }) => beside && !has(beside));
    if (stray) {
      stores.refuse(`“${stray.name}” follows the road “${stray.beside}”: select that too, and copy both.`);
      return [];
    }
    const { features } = stores.status.getState();
    const following = features.filter(({ name, beside }) => beside && has(beside) && !has(name));
    return [...entries, ...following.map(itemOf)];
  }

  async #take(items: readonly Item[]): Promise<boolean> {
    if (items.length === 0) return false;
    const taken = this.#parts.readFields(TABLES).then(
      // The daemon has validated them.
      (fields) => this.#keep(chosenOf(fields as Copied, items)),
      (error) => void this.#parts.stores.refuse(messageOf(error)),
    );
    this.#reading = taken;
    return (await taken) === true;
  }

  #keep(copied: Copied): true {
    this.#unstored = copied;
    attempt(() => {
      localStorage.setItem(KEY, JSON.stringify(copied));
      this.#unstored = undefined;
    });
    return true;
  }
}

/** One that is copied without the rest of its group leaves the group behind. */
function chosenOf(fields: Copied, items: readonly Item[]): Copied {
  const names = namesOf(items);
  const groups = new Set<unknown>(names.groups);
  const tables = TABLES.flatMap((table) => {
    const named = new Set(names[table]);
    const chosen = Object.entries(fields[table] ?? {}).flatMap(([name, entry]) => {
      const { group, ...alone } = entry;
      return groups.has(group) ? [[name, entry]] : named.has(name) ? [[name, alone]] : [];
    });
    return chosen.length > 0 ? [[table, Object.fromEntries(chosen)]] : [];
  });
  return Object.fromEntries(tables);
}
