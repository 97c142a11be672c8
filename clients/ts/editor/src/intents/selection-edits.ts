import type { EditAnswer, Spot, StandingProp } from "@spawnite/client";
import { type MakeEdit, ON_BASE_MOVE } from "../session/make-edit.ts";
import { type Entry, entriesOf, keyOf } from "../state/entries.ts";
import { itemsNamed, namesOf, type Selected, selectedIn, selectionOf } from "../state/selection.ts";
import type { Properties } from "../state/status.ts";
import type { Stores } from "../state/stores.ts";
import type { Item } from "../state/workspace.ts";
import { boxOf, middleOf, type Transform, withinMap } from "../toolkit/transforms.ts";
import type { Entities, Placing } from "./entities.ts";

const COPY_OFFSET_METRES = 2;

/** Changes all that is selected at once. Each change is one edit, and so one undo step. */
export class SelectionEdits {
  readonly #stores: Stores;
  readonly #edit: MakeEdit;
  readonly #entities: Entities;

  constructor(stores: Stores, edit: MakeEdit, entities: Entities) {
    this.#stores = stores;
    this.#edit = edit;
    this.#entities = entities;
  }

  get now(): Selected {
    return selectedIn(this.#stores.status.getState(), this.#stores.workspace.getState().selection);
  }

  async transform(transform: Transform, items: readonly Item[] = this.now.entries): Promise<void> {
    const answer = await this.#edit(transformEdit(items, transform));
    if (transform.duplicate) this.selectCopies(answer);
  }

  /** Stands copies beside it, on the side of the map's middle, clear of its `width` as it is drawn. */
  async duplicate(width = 0): Promise<void> {
    const [{ now }, clear] = [this, Math.round(width) + 1];
    const [{ grid }, [first], box] = [this.#stores.status.getState(), now.entries, boxOf(now)];
    if (now.entries.length === 1 && first?.is === "prop") return this.#entities.duplicate(first.prop, clear);
    if (!box) return;
    const side = middleOf(box)[0] > grid.center[0] ? -1 : 1;
    const beside: Spot = [side * Math.max(box.east - box.west + COPY_OFFSET_METRES, clear), 0];
    await this.transform({ move: withinMap(beside, box, grid), duplicate: true });
  }

  remove(items: readonly Item[] = this.now.entries): void {
    if (items.length > 0) void this.#edit({ tool: "remove", ...namesOf(items), ...ON_BASE_MOVE });
  }

  changeProps(props: readonly StandingProp[], fields: Placing): void {
    void this.#edit({ tool: "place", props: props.map(({ name }) => ({ name, ...fields })) });
  }

  /** With no name, it joins the one group among it, or else makes a new one. */
  async group(name?: string): Promise<void> {
    const entries = this.now.entries.filter(({ is }) => is !== "view");
    const groups = entries.filter(({ is }) => is === "group");
    const into = name ?? (groups.length === 1 ? groups[0]?.name : undefined);
    const joining = entries.filter((it) => it.is !== "group" || it.name !== into);
    if (joining.length === 0)
      return this.#stores.refuse("Select the props, features, regions or paths to group.");
    const answer = await this.#edit({ tool: "group", name: into, ...namesOf(joining), ...ON_BASE_MOVE });
    const made = answer?.names?.[0] ?? into;
    if (answer && made && !name) this.#entities.select({ is: "group", name: made });
  }

  /** Dissolves the selected groups, and takes what else is selected out of its group. */
  async ungroup(): Promise<void> {
    const { entries, members } = this.now;
    const [first] = entries;
    const leaving = members.filter(({ group }) => group);
    const isWhole = entries.length === 1 && first?.is === "group";
    if (!isWhole && leaving.length === 0)
      return this.#stores.refuse("Nothing that is selected is in a group.");
    const which = isWhole ? { name: first.name } : namesOf(leaving);
    const answer = await this.#edit({ tool: "group", ...which, ungroup: true, ...ON_BASE_MOVE });
    if (answer) this.#entities.select(selectionOf(members));
  }

  /** A group is hidden in the map, and a prop only on this page. */
  toggleHidden(entries: readonly Entry[] = this.now.entries): void {
    const { workspace } = this.#stores;
    const hidden = new Set(workspace.getState().hidden);
    const hides = !areHidden(entries, hidden);
    const groups = entries.filter((it) => it.is === "group" && it.isHidden !== hides);
    const props = entries.filter(({ is }) => is === "prop");
    if (entries.length > 0 && groups.length + props.length === 0)
      this.#stores.refuse("Only props and groups can be hidden: put it in a group first.");
    for (const { name } of props) hides ? hidden.add(name) : hidden.delete(name);
    if (props.length > 0) workspace.setState({ hidden: [...hidden] });
    const edits = groups.map(({ name }) => ({
      tool: "group" as const,
      name,
      hidden: hides,
      ...ON_BASE_MOVE,
    }));
    if (edits[0]) void this.#edit(edits.length === 1 ? edits[0] : { edits });
  }

  /** The selection follows in the moment that the old name goes, so the Inspector keeps its focus and its open lists. */
  async rename({ is, name }: Item, newName: string): Promise<void> {
    const { status, workspace } = this.#stores;
    const stop = status.subscribe((now) => {
      const [all, { selection }] = [entriesOf(now), workspace.getState()];
      if (all.has(keyOf({ is, name }))) return;
      stop();
      if (selection?.is !== is || selection.name !== name || !all.has(keyOf({ is, name: newName }))) return;
      workspace.setState({
        selection: { ...selection, name: newName, firstName: selection.firstName ?? name },
      });
    });
    const answer = await this.#edit(
      is === "prop" ? { tool: "place", props: [{ name, newName }] } : { tool: is, name, newName },
    );
    if (!answer || answer.unchanged) stop();
  }

  /** Of the map, or of all that is selected. Null takes a key out, and so does `replace` to those left out. */
  async setProperties(set: Properties, replace?: true): Promise<boolean> {
    const isMap = this.#stores.workspace.getState().selection?.is === "map";
    const owners = isMap ? { ofMap: true } : namesOf(this.now.members.filter(({ is }) => is !== "view"));
    return (await this.#edit({ tool: "properties", ...owners, set, replace })) !== undefined;
  }

  /** Selects what a duplicate or a paste made. */
  selectCopies(answer: EditAnswer | undefined): void {
    if (!answer?.copies) return;
    const all = entriesOf(this.#stores.status.getState());
    const isWithin = (item: Item) => answer.copies?.groups?.includes(all.get(keyOf(item))?.group ?? "");
    this.#entities.select(selectionOf(itemsNamed(answer.copies).filter((item) => !isWithin(item))));
  }
}

export function transformEdit(items: readonly Item[], transform: Transform) {
  return { tool: "transform" as const, ...namesOf(items), ...transform, ...ON_BASE_MOVE };
}

/** Whether all of these that can be hidden are. `props` names those that the page hides. */
export function areHidden(entries: readonly Entry[], props: ReadonlySet<string>): boolean {
  const states = entries.flatMap((it) =>
    it.is === "group" ? it.isHidden : it.is === "prop" ? props.has(it.name) : [],
  );
  return states.length > 0 && states.every(Boolean);
}
